// biome-ignore-all lint/suspicious/noArrayIndexKey: a bar has no identity but its place
import type { Picture } from "../api/types";
import { Canvas, width } from "./Canvas";

const pitch = 46;

export function FractionBars({ picture: { bars = [] } }: { picture: Picture }) {
  return (
    <Canvas height={bars.length * pitch - 6}>
      {bars.flatMap(({ parts, shaded }, row) =>
        Array.from({ length: parts }, (_, part) => (
          <rect
            key={`${row} ${part}`}
            x={1 + (part * (width - 2)) / parts}
            y={1 + row * pitch}
            width={(width - 2) / parts}
            height={pitch - 10}
            strokeWidth={1.5}
            className={`stroke-ink ${part < shaded ? "fill-accent/55" : ""}`}
          />
        )),
      )}
    </Canvas>
  );
}
