import type { CSSProperties } from "react";

const symbols = ["+", "★", "×", "=", "÷", "★", "%"];
const colours = ["text-accent", "text-gold", "text-correct", "text-gold", "text-margin-rule"];
const count = 44;

// Stepping by the golden angle spreads the pieces evenly, with no pattern to see.
const pieces = Array.from({ length: count }, (_, id) => {
  const angle = id * 2.39996;
  const reach = 14 + 38 * Math.sqrt(id / count);
  const style = {
    "--x": `${Math.cos(angle) * reach}vw`,
    "--y": `${Math.sin(angle) * reach - 12}vh`,
    "--turn": `${((id * 97) % 540) - 270}deg`,
  } as CSSProperties;
  return { id, style, symbol: symbols[id % symbols.length], colour: colours[id % colours.length] };
});

export function Confetti() {
  return (
    <div
      aria-hidden="true"
      className="pointer-events-none fixed inset-0 z-30 overflow-hidden motion-reduce:hidden"
    >
      {pieces.map(({ id, style, symbol, colour }) => (
        <span
          key={id}
          data-symbol={symbol}
          style={style}
          className={`absolute top-3/5 left-1/2 animate-scatter font-extrabold text-3xl before:content-[attr(data-symbol)] ${colour}`}
        />
      ))}
    </div>
  );
}
