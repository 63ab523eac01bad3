import { expect, test } from "vitest";
import { spoken } from "./spoken";

test.each([
  ["13 - 8 \\times 2", "13 minus 8 times 2"],
  ["\\frac{x + 1}{2}", "the fraction x plus 1 over 2"],
  ["x^{n - 1} + 2", "x to the power n minus 1, end of power, plus 2"],
  ["\\sqrt[3]{8} \\le \\sqrt{9}", "root 3 of 8 is at most the square root of 9"],
  ["\\frac{1", "the fraction 1 over"],
])("%s is named in words", (text, words) => {
  expect(spoken([{ kind: "maths", text }])).toBe(words);
});
