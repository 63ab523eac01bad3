import { useEffect, useMemo, useRef, useState } from "react";
import { DataTable } from "./DataTable";
import { figureLabel, figureTable } from "./figureText.ts";
import type { Figure } from "./types.ts";

/** A plotly chart, and its points as a table. */
export function Chart({ figure }: { figure: Figure }) {
  const box = useRef<HTMLDivElement>(null);
  const [broken, setBroken] = useState<Figure>();
  const table = useMemo(() => figureTable(figure), [figure]);

  useEffect(() => {
    // Plotly draws in its own time, so each figure has an element of its own.
    const paper = document.createElement("div");
    box.current?.append(paper);
    const drawn = import("./plot.ts").then(({ plot }) => plot(paper, figure)).catch(() => setBroken(figure));
    return () => {
      paper.remove();
      drawn.then((erase) => erase?.());
    };
  }, [figure]);

  return (
    <div className="my-2 whitespace-normal font-sans">
      {broken === figure && <p className="text-wrong">This chart could not be drawn.</p>}
      <div ref={box} role="img" aria-label={figureLabel(figure)} className="overflow-hidden rounded-lg" />
      <details>
        <summary className="cursor-pointer py-2 text-pencil">The chart as a table</summary>
        <DataTable table={table} />
      </details>
    </div>
  );
}
