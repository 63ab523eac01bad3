import { expect, test } from "vitest";
import { when } from "./when";

const now = new Date(2026, 2, 1, 0, 10);

test.each([
  [new Date(2026, 2, 1, 0, 1), "today"],
  [new Date(2026, 1, 28, 23, 59), "yesterday"],
  [new Date(2026, 1, 27), "27 February"],
  [new Date(2025, 2, 1), "1 March 2025"],
])("%s is %s", (date, words) => {
  expect(when(date, now)).toBe(words);
});
