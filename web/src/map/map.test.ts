import { expect, test } from "vitest";
import { type Concept, choose, type Relation } from "./choose";
import { layOut, route } from "./layout";

const concepts = Array.from(
  { length: 2000 },
  (_, i): Concept => ({
    id: `c${i}`,
    name: i === 7 ? "Équation" : `Idea ${i}`,
    state: i === 900 ? "weak" : i === 40 ? "mastered" : "new",
    groups: [`g${Math.floor(i / 20)}`],
  }),
);
const relations = concepts
  .slice(1)
  .map(({ id }, i): Relation => ({ from: `c${i}`, to: id, kind: "prerequisite" }));
const ids = (filter: Parameters<typeof choose>[1]) =>
  choose({ concepts, relations }, filter).map(({ id }) => id);

test("the learner's own concepts come first, and every other can be reached", () => {
  expect(ids({}).slice(0, 6)).toEqual(["c900", "c40", "c39", "c41", "c899", "c901"]);
  expect(new Set(ids({})).size).toBe(2000);
  expect(ids({ text: " equat" })).toEqual(["c7"]);
  expect(ids({ group: "g2", state: "mastered" })).toEqual(["c40"]);
  expect(ids({ around: "c5" })).toEqual(["c5", "c4", "c6", "c3", "c7"]);
});

test.each([2, 3, 5])("in %i columns no two concepts share a cell, and the first is on top", (columns) => {
  const cells = [...layOut(ids({ group: "g0" }), relations.slice(0, 19), columns).values()];
  expect(new Set(cells.map(({ column, row }) => `${column} ${row}`)).size).toBe(20);
  expect(Math.max(...cells.map(({ column }) => column))).toBeLessThan(columns);
  expect(cells[0]?.row).toBe(0);
});

test("no line passes behind a concept that it does not join", () => {
  const cells = Array.from({ length: 12 }, (_, i) => ({ column: i % 3, row: Math.floor(i / 3) }));
  for (const from of cells) {
    for (const to of cells.filter((cell) => cell !== from)) {
      const points = route(from, to, cells, 1);
      const passed = points.slice(1).flatMap((b, i) => {
        const a = points[i] ?? b;
        return [0.25, 0.5, 0.75].map((t) => [
          a.column + (b.column - a.column) * t,
          a.row + (b.row - a.row) * t,
        ]);
      });
      const hit = cells.filter((c) =>
        passed.some(([x = 0, y = 0]) => Math.abs(x - c.column) < 0.44 && Math.abs(y - c.row) < 0.3),
      );
      expect(hit.filter((cell) => cell !== from && cell !== to)).toEqual([]);
    }
  }
});
