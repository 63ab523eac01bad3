const stairs = ["h-1/5", "h-2/5", "h-3/5", "h-4/5", "h-full"];

/** A staircase that fills by one stair for each real step in a row. */
export function Streak({ steps }: { steps: number }) {
  const words = `${steps} good ${steps === 1 ? "step" : "steps"} in a row`;
  return (
    // biome-ignore lint/a11y/useSemanticElements: a meter element cannot be drawn as stairs
    <div
      role="meter"
      aria-label="Streak"
      aria-valuemin={0}
      aria-valuemax={Math.max(stairs.length, steps)}
      aria-valuenow={steps}
      aria-valuetext={words}
      title={words}
      className="flex flex-col items-center gap-1"
    >
      <div className="flex h-5 items-end gap-px sm:h-7 sm:gap-0.5">
        {stairs.map((height, index) => (
          <span
            key={height}
            className={`w-1 rounded-t-xs forced-color-adjust-none motion-safe:transition-colors motion-safe:duration-500 sm:w-2 ${height} ${index < steps ? "bg-accent" : "bg-edge/35"}`}
          />
        ))}
      </div>
      <span
        className={`text-center font-semibold text-[0.625rem]/none sm:text-xs ${steps ? "text-accent" : "text-pencil"}`}
      >
        Streak <span className="max-sm:block max-sm:text-xs">{steps}</span>
      </span>
    </div>
  );
}
