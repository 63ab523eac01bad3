import { expect, test } from "vitest";
import { findSkills } from "./find";

const skill = (id: string, name: string) => ({ id, name, needs: [], example: [] });
const graph = [
  { id: "fractions", name: "Fractions", skills: [skill("mixed-numbers", "Mixed numbers")] },
  {
    id: "arithmetic",
    name: "Arithmetic",
    skills: [skill("multiplication", "Multiplying"), skill("subtraction", "Subtracting")],
  },
  { id: "lines", name: "Lines", skills: [skill("slope", "Slope of a line"), skill("midpoint", "Midpoints")] },
];

test.each([
  ["fraction", ["mixed-numbers"]],
  ["SLOPES", ["slope"]],
  ["line mid", ["midpoint"]],
  ["point", []],
  ["Times tables", ["multiplication"]],
  ["take away", ["subtraction"]],
])("%s finds %j", (query, ids) => {
  expect(findSkills(graph, query).map(({ id }) => id)).toEqual(ids);
});
