import type { Picture } from "../api/types";
import { Canvas, Label, Spot, width } from "./Canvas";

const level = 36;
const margin = 16;
const x = (at: number) => margin + at * (width - 2 * margin);

// A stretch with no end runs on into the arrowhead.
const reach = (at: number) => (at === 0 ? 6 : at === 1 ? width - 6 : x(at));

export function NumberLine({ picture: { across = [], paths = [], dots = [] } }: { picture: Picture }) {
  return (
    <Canvas height={68}>
      <path
        d={`M2 ${level}H${width - 2}m-7-5 7 5-7 5M9 ${level - 5}l-7 5 7 5`}
        strokeWidth={1.5}
        className="stroke-ink"
      />
      {across.map(({ at, label }) => (
        <g key={at}>
          <path d={`M${x(at)} ${level - 6}v12`} className="stroke-ink" />
          <Label x={x(at)} y={level + 26} text={label} />
        </g>
      ))}
      {paths.map(({ through }) => {
        const d = `M${through.map((place) => `${reach(place.x)} ${level}`).join("L")}`;
        return <path key={d} d={d} strokeWidth={5} className="stroke-accent" />;
      })}
      {dots.map((dot) => (
        <g key={`${dot.x} ${dot.label}`}>
          <Spot x={x(dot.x)} y={level} hollow={dot.hollow} />
          <Label x={x(dot.x)} y={level - 15} text={dot.label} strong />
        </g>
      ))}
    </Canvas>
  );
}
