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

const between = (a: Cell, b: Cell, share: number): Cell => ({
  column: a.column + (b.column - a.column) * share,
  row: a.row + (b.row - a.row) * share,
});

/**
 * The points of a line between two cells. The last but one is where its arrow goes. A line that would pass behind another
 * concept, and so seem to join it, keeps to the gaps between cells. Lanes from -1 to 1 keep such lines apart.
 */
export function route(from: Cell, to: Cell, taken: Cell[], lane: number): Cell[] {
  const along = Array.from({ length: 64 }, (_, i) => between(from, to, i / 64));
  const covers = (cell: Cell, at: Cell) =>
    Math.abs(cell.column - at.column) < 0.46 && Math.abs(cell.row - at.row) < 0.36;
  if (!taken.some((cell) => cell !== from && cell !== to && along.some((at) => covers(cell, at)))) {
    return [from, between(from, to, 0.5), to];
  }
  const down = to.row > from.row ? 1 : -1;
  const leave = from.row + down * 0.5 + lane * 0.05;
  const arrive = from.row === to.row ? leave : to.row - down * 0.5 + lane * 0.05;
  const side = to.column < from.column || (to.column === from.column && to.column > 0) ? -1 : 1;
  const gap = from.column + side * 0.5 + lane * 0.025;
  const [start, end] = [from.column + side * 0.15, to.column + lane * 0.12];
  const points = [
    [start, from.row],
    [start, leave],
    [gap, leave],
    [gap, arrive],
    [end, arrive],
    [end, arrive + (to.row - arrive) * 0.3],
    [end, to.row],
  ];
  return points.map(([column = 0, row = 0]) => ({ column, row }));
}
