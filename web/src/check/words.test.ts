import { expect, test } from "vitest";
import { resultWords } from "./words";

test("only a learner who did not pass is told of the mark for a teacher", () => {
  expect(resultWords({ right: 1, total: 2, passed: false }).text).toMatch(/1 out of 2.*teacher/);
  expect(resultWords({ right: 2, total: 3, passed: true }).text).not.toMatch(/teacher/);
});
