import { type KeyboardEvent, type MouseEvent, useState } from "react";
import { Icon } from "../Icon";
import { columns, type Key, pages, type Stroke } from "./keys";

const arrows: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  ArrowUp: -columns,
  ArrowDown: columns,
};

type Props = { onStroke: (stroke: Stroke, byPointer: boolean) => void };

/** The on-screen maths keyboard. It is one stop for the Tab key, and the arrows move within it. */
export function Keypad({ onStroke }: Props) {
  const [current, setCurrent] = useState(0);
  const [turned, setTurned] = useState(false);
  const keys = turned ? pages.further : pages.everyday;

  const moveFocus = (event: KeyboardEvent<HTMLElement>) => {
    const step = arrows[event.key];
    if (!step) return;
    event.preventDefault();
    const next = Math.max(0, Math.min(keys.length - 1, current + step));
    event.currentTarget.querySelectorAll("button")[next]?.focus();
  };

  return (
    <div
      role="toolbar"
      aria-label="Maths keys"
      className="rounded-b-[inherit] border-rule border-t bg-shade p-1.5 sm:p-2.5"
      onKeyDown={moveFocus}
      onMouseDown={keepFocus}
    >
      <div className="mx-auto grid max-w-xl grid-cols-7 gap-1 sm:gap-1.5">
        {keys.map((key, index) => (
          <button
            // The key that turns the page stays mounted, and so keeps the focus.
            key={key.stroke ? key.name : "page"}
            type="button"
            aria-label={key.name}
            tabIndex={index === current ? 0 : -1}
            className={`grid h-touch select-none place-items-center rounded-lg border border-rule border-b-2 font-serif text-[1.375rem]/none hover:border-accent active:translate-y-px active:bg-accent-wash ${look(key)}`}
            onFocus={() => setCurrent(index)}
            onClick={(event) => (key.stroke ? onStroke(key.stroke, event.detail > 0) : setTurned(!turned))}
          >
            {key.icon ? <Icon name={key.icon} className="size-5.5" /> : key.face}
          </button>
        ))}
      </div>
    </div>
  );
}

/** Stops a press on a button from taking the focus, and so the caret, out of the field. */
export function keepFocus(event: MouseEvent) {
  event.preventDefault();
}

function look({ face = "" }: Key): string {
  if (/^\w\w/.test(face)) return "bg-paper text-[0.9375rem]! text-accent";
  if (/^[\d.]$/.test(face)) return "bg-card font-medium";
  if (/^[a-z]$/.test(face)) return "bg-paper text-accent italic";
  if (/^[+−×÷=]$/.test(face)) return "bg-paper text-3xl/none! text-accent";
  return "bg-paper text-accent";
}
