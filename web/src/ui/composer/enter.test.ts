import { expect, test } from "vitest";
import { sends } from "./enter";

const enter = { key: "Enter", shiftKey: false, isComposing: false, keyCode: 13 };

test("Enter sends", () => {
  expect(sends(enter)).toBe(true);
});

test.each([
  ["Shift+Enter", { shiftKey: true }],
  ["Enter during composition", { isComposing: true }],
  ["Safari's Enter that ends a composition", { keyCode: 229 }],
  ["another key", { key: "a", keyCode: 65 }],
])("%s does not", (_, change) => {
  expect(sends({ ...enter, ...change })).toBe(false);
});
