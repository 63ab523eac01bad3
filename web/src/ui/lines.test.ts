import { expect, test } from "vitest";
import { lines } from "./lines";

/** Maths is between dollars, and each run of the result is parted from the next by a bar. */
function laidOut(source: string) {
  const parts = source
    .split("$")
    .map((text, index) => ({ kind: index % 2 ? "maths" : "text", text }) as const);
  return lines(parts).map((line) => line.map(({ text, punctuation }) => text + punctuation).join("|"));
}

test.each([
  ["...and $2x$? Try.", ["...and |2x?| Try."]],
  ["Solve $3n = 6$.\nDivide: $n = 2$", ["Solve |3n = 6.", "Divide: |n = 2"]],
  ["$x$\n\n? no", ["x", "? no"]],
  ["$a\nb$", ["a\nb"]],
])("%j", (source, expected) => {
  expect(laidOut(source)).toEqual(expected);
});
