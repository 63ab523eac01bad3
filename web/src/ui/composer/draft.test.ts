import { expect, test } from "vitest";
import { withoutSent } from "./draft";

test.each([
  ["what was sent is cleared", " 2x = 8 \n", "2x = 8", ""],
  ["what was typed while it was on its way stays", "2x = 8x =", "2x = 8", "x ="],
  ["a draft outlives a turn sent from a button", "2x =", "Give me a hint", "2x ="],
])("%s", (_, draft, sent, left) => {
  expect(withoutSent(draft, sent)).toBe(left);
});
