import { getStroke } from "perfect-freehand";
import { memo } from "react";
import { board, inGroups, type Mark, outline, textLines } from "./marks";

export const colours = {
  ink: "text-ink",
  blue: "text-accent",
  red: "text-wrong",
  green: "text-correct",
  gold: "text-gold-ink",
};

export const Shape = memo(({ mark }: { mark: Mark }) => {
  const { kind, points = [], colour = "ink" } = mark;
  const shared = { "data-mark": kind, className: colours[colour] };
  if (kind === "text") {
    return (
      <text {...shared} fontSize={board.fontSize} dominantBaseline="middle" fill="currentColor">
        {textLines(mark.text ?? "", [points[0] ?? 0, points[1] ?? 0]).map(({ words, x, y }) => (
          <tspan key={y} x={x} y={y}>
            {words}
          </tspan>
        ))}
      </text>
    );
  }
  if (kind === "pen") {
    const pressed = inGroups(points, 3).map(([x = 0, y = 0, pressure = 0]) => [x, y, pressure / 100]);
    const edge = getStroke(pressed, { size: 7, streamline: 0.3, simulatePressure: false, last: true });
    return <polygon {...shared} points={edge.join(" ")} fill="currentColor" />;
  }
  return (
    <polyline
      {...shared}
      points={outline(mark).join(" ")}
      fill="none"
      stroke="currentColor"
      strokeWidth={5}
      strokeLinecap="round"
      strokeLinejoin="round"
    />
  );
});
