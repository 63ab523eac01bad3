import type { Picture } from "../api/types";
import { Canvas, Label, Spot, width } from "./Canvas";

const height = 270;
const x = (at: number) => 1 + at * (width - 2);
const y = (at: number) => height - 1 - at * (height - 2);
const pens = ["stroke-accent", "stroke-gold-ink", "stroke-correct"];

export function Graph({ picture: { across = [], up = [], paths = [], dots = [] } }: { picture: Picture }) {
  const origin = {
    x: x(across.find(({ axis }) => axis)?.at ?? 0),
    y: y(up.find(({ axis }) => axis)?.at ?? 0),
  };
  return (
    <Canvas height={height}>
      <path
        d={[
          ...across.map(({ at }) => `M${x(at)} 0V${height}`),
          ...up.map(({ at }) => `M0 ${y(at)}H${width}`),
        ].join("")}
        className="stroke-rule"
      />
      <path
        d={`M${origin.x} 0V${height}M0 ${origin.y}H${width}`}
        strokeWidth={1.5}
        className="stroke-pencil"
      />
      {paths.map(({ through, filled, curve = 0 }) => {
        const d = `M${through.map((place) => `${x(place.x)} ${y(place.y)}`).join("L")}`;
        return (
          <path
            key={`${curve} ${d}`}
            d={d}
            strokeWidth={2.5}
            className={filled ? "fill-accent/25" : pens[curve]}
          />
        );
      })}
      {across.map(
        ({ at, label, axis }) => axis || <Label key={at} x={x(at)} y={origin.y + 17} text={label} />,
      )}
      {up.map(
        ({ at, label, axis }) =>
          axis || <Label key={at} x={origin.x - 5} y={y(at) + 5} anchor="end" text={label} />,
      )}
      {dots.map((dot, index) => {
        // Neighbours on one level, as roots are, put their labels on opposite sides.
        const left = dots[index + 1]?.y === dot.y ? dot.x > 0.25 : dot.x > 0.75;
        return (
          <g key={dot.label}>
            <Spot x={x(dot.x)} y={y(dot.y)} />
            <Label
              x={x(dot.x) + (left ? -8 : 8)}
              y={y(dot.y) - 7}
              anchor={left ? "end" : "start"}
              text={dot.label}
              strong
            />
          </g>
        );
      })}
    </Canvas>
  );
}
