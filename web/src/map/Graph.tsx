import { useId, useMemo, useState } from "react";
import { Icon } from "../ui/Icon";
import { states } from "../ui/State";
import type { Concept, Relation } from "./choose";
import { type Cell, layOut, route } from "./layout";

const kinds = {
  prerequisite: { name: "is needed for", dash: undefined },
  part_of: { name: "is part of", dash: "8 4" },
  example_of: { name: "is an example of", dash: "8 3 2 3" },
  related: { name: "is related to", dash: "2 4" },
};

const rowHeight = 84;

type Props = {
  concepts: Concept[];
  relations: Relation[];
  width: number;
  columns: number;
  chosen?: string;
  open: (id: string) => void;
};

/** Concepts as buttons, with their relations drawn beneath. A concept's own panel says those in words. */
export function Graph({ concepts, relations, width, columns, chosen, open }: Props) {
  const arrow = useId();
  const [pointed, setPointed] = useState<string>();
  const { cells, lines } = useMemo(() => {
    const ids = concepts.map(({ id }) => id);
    const among = relations.filter(({ from, to }) => ids.includes(from) && ids.includes(to));
    return { cells: layOut(ids, among, columns), lines: among };
  }, [concepts, relations, columns]);
  const cellOf = (id: string) => cells.get(id) as Cell;
  const centre = (id: string) =>
    [((cellOf(id).column + 0.5) * width) / columns, (cellOf(id).row + 0.5) * rowHeight] as const;
  const height = (1 + Math.max(...[...cells.values()].map(({ row }) => row))) * rowHeight;
  const lit = pointed ?? chosen;
  const inOrder = [...concepts].sort(
    (a, b) => cellOf(a.id).row - cellOf(b.id).row || cellOf(a.id).column - cellOf(b.id).column,
  );

  return (
    <div className="relative" style={{ height }}>
      <svg aria-hidden="true" width={width} height={height} className="absolute inset-0 max-w-full">
        <marker
          id={arrow}
          viewBox="0 0 10 10"
          refX={5}
          refY={5}
          markerUnits="userSpaceOnUse"
          markerWidth={11}
          markerHeight={11}
          orient="auto"
        >
          <path d="M0 0 10 5 0 10Z" className="fill-edge" />
        </marker>
        {lines.map(({ from, to, kind }, lane) => {
          const points = route(cellOf(from), cellOf(to), [...cells.values()], (lane % 3) - 1).map(
            ({ column, row }) => `${((column + 0.5) * width) / columns} ${(row + 0.5) * rowHeight}`,
          );
          const isLit = from === lit || to === lit;
          return (
            <g
              key={`${from} ${to}`}
              fill="none"
              className={
                isLit
                  ? "stroke-[2.5] stroke-accent"
                  : `stroke-edge ${lit && cells.has(lit) ? "opacity-30" : "opacity-70"}`
              }
            >
              <path d={`M${points.join("L")}`} strokeDasharray={kinds[kind].dash} strokeLinejoin="round" />
              {kind !== "related" && (
                <path d={`M${points.slice(-3, -1).join("L")}`} stroke="none" markerEnd={`url(#${arrow})`} />
              )}
            </g>
          );
        })}
      </svg>
      <ul aria-label="Concepts">
        {inOrder.map(({ id, name, state, self_reported: claimed }) => {
          const [left, top] = centre(id);
          return (
            <li
              key={id}
              className="absolute flex -translate-1/2 justify-center"
              style={{ left, top, width: width / columns - 18 }}
            >
              <button
                type="button"
                title={name}
                aria-label={`${name}: ${states[state].name}${claimed ? ", self-reported" : ""}`}
                aria-current={id === chosen || undefined}
                className={`flex min-h-touch max-w-full cursor-pointer items-center gap-1.5 px-2 py-1 text-left font-medium text-sm/tight ring-accent ring-offset-2 ring-offset-paper aria-[current]:ring-2 ${states[state].look}`}
                onClick={() => open(id)}
                onPointerEnter={() => setPointed(id)}
                onPointerLeave={() => setPointed(undefined)}
              >
                {state !== "new" && (
                  <Icon name={claimed ? "query" : states[state].icon} className="size-4 shrink-0" />
                )}
                <span className="wrap-break-word line-clamp-3 min-w-0 hyphens-auto">{name}</span>
              </button>
            </li>
          );
        })}
      </ul>
    </div>
  );
}

export function Key() {
  return (
    <ul aria-label="Key to the lines" className="flex flex-wrap gap-x-4 text-pencil text-sm">
      {Object.values(kinds).map(({ name, dash }) => (
        <li key={name} className="flex items-center gap-1.5">
          <svg aria-hidden="true" width={28} height={4}>
            <path d="M0 2H28" strokeDasharray={dash} className="stroke-[1.5] stroke-edge" />
          </svg>
          {name}
        </li>
      ))}
    </ul>
  );
}
