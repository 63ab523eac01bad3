import { expect, test } from "vitest";
import { edit } from "./edit";
import type { Stroke } from "./keys";

// Square brackets show the selection, so [] is the caret.
test.each<[string, Stroke, string]>([
  ["2[] = 8", { type: "x" }, "2x[] = 8"],
  ["x = [18]", { type: "4" }, "x = 4[]"],
  ["12[]3", { erase: true }, "1[]3"],
  ["1[23]4", { erase: true }, "1[]4"],
  ["[]12", { erase: true }, "[]12"],
  ["2𝑥[]", { erase: true }, "2[]"],
  ["[]𝑥2", { move: 1 }, "𝑥[]2"],
  ["12[]", { move: 1 }, "12[]"],
  ["1[23]4", { move: -1 }, "1[]234"],
  ["1[23]4", { move: 1 }, "123[]4"],
])("%s with %o gives %s", (before, stroke, after) => {
  const text = before.replace(/[[\]]/g, "");
  const { start, end, insert } = edit(stroke, text, before.indexOf("["), before.indexOf("]") - 1);
  expect(`${text.slice(0, start)}${insert}[]${text.slice(end)}`).toBe(after);
});
