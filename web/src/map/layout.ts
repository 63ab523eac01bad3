import {
  forceLink,
  forceManyBody,
  forceSimulation,
  forceX,
  forceY,
  type SimulationNodeDatum,
} from "d3-force";
import type { Relation } from "./choose";

export type Cell = { column: number; row: number };

/** Lets related concepts pull together, and then gives each a cell of a grid, so that no name ever covers another. */
export function layOut(ids: string[], relations: Relation[], columns: number): Map<string, Cell> {
  const room = columns > 2 ? 1.5 : 1.15;
  const rows = Math.ceil((ids.length * room) / columns);
  const nodes: (SimulationNodeDatum & { id: string })[] = ids.map((id, i) =>
    // The first matters most, so it is held at the top, where it shows without scrolling.
    i === 0 ? { id, fx: 0, fy: -250 } : { id },
  );
  const links = relations.map(({ from, to }) => ({ source: ids.indexOf(from), target: ids.indexOf(to) }));
  forceSimulation(nodes)
    .force("apart", forceManyBody().strength(-90))
    .force("together", forceLink(links).distance(30))
    .force("x", forceX().strength(0.12))
    .force("y", forceY().strength(0.08))
    .stop()
    .tick(200);

  const rank = (axis: "x" | "y") => {
    const order = [...nodes].sort((a, b) => (a[axis] ?? 0) - (b[axis] ?? 0));
    return (node: (typeof nodes)[number]) => (order.indexOf(node) + 0.5) / nodes.length;
  };
  const [across, down] = [rank("x"), rank("y")];
  const free = Array.from({ length: columns * rows }, (_, i) => ({
    column: i % columns,
    row: Math.floor(i / columns),
  }));
  const cells = new Map<string, Cell>();
  for (const node of nodes) {
    const [column, row] = [across(node) * columns - 0.5, down(node) * rows - 0.5];
    const distance = (cell: Cell) => Math.hypot(2 * (cell.column - column), cell.row - row);
    free.sort((a, b) => distance(b) - distance(a));
    cells.set(node.id, free.pop() as Cell);
  }
  const used = [...new Set([...cells.values()].map(({ row }) => row))].sort((a, b) => a - b);
  for (const cell of cells.values()) cell.row = used.indexOf(cell.row);
  return cells;
}
