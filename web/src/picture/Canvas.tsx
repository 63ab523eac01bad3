import type { ReactNode } from "react";

export const width = 360;

/** A drawing for the eye. Its caption says the same to a screen reader. */
export function Canvas({ height, children }: { height: number; children: ReactNode }) {
  return (
    <svg
      aria-hidden="true"
      viewBox={`0 0 ${width} ${height}`}
      fill="none"
      strokeLinecap="round"
      strokeLinejoin="round"
      className="w-full"
    >
      {children}
    </svg>
  );
}

type LabelProps = {
  x: number;
  y: number;
  anchor?: "start" | "middle" | "end";
  strong?: boolean;
  text?: string;
};

/** Words on a drawing, with a halo that keeps lines from running through them. */
export function Label({ x, y, anchor = "middle", strong = false, text }: LabelProps) {
  if (!text) return null;
  return (
    <text
      x={x}
      y={y}
      textAnchor={anchor}
      strokeWidth={4}
      paintOrder="stroke"
      className={`stroke-card font-serif ${strong ? "fill-accent text-[17px]" : "fill-pencil text-[14px]"}`}
    >
      {text}
    </text>
  );
}

export function Spot({ x, y, hollow = false }: { x: number; y: number; hollow?: boolean }) {
  return (
    <circle
      cx={x}
      cy={y}
      r={5.5}
      strokeWidth={2.5}
      className={`stroke-accent ${hollow ? "fill-card" : "fill-accent"}`}
    />
  );
}
