import { expect, test } from "vitest";
import { praise } from "./praise";

const step = { verdict: "valid", progress: true } as const;
const answer = { verdict: "correct" } as const;

test("only steps forward are counted", () => {
  expect(praise([step, { verdict: "valid" }, { verdict: "unreadable" }, answer])).toMatch(/^2 good steps/);
});

test("a learner who had a hint is not praised for having none", () => {
  expect(praise([{ hint_level: 1 }, step, answer])).not.toMatch(/hint/);
});
