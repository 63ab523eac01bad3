import { expect, test } from "vitest";
import { runs } from "./runs";

test("punctuation joins the maths before it, and no text is lost", () => {
  expect(
    runs([
      { kind: "text", text: "...and " },
      { kind: "maths", text: "2x" },
      { kind: "text", text: "? Try." },
    ]),
  ).toEqual([
    { kind: "text", text: "...and ", punctuation: "" },
    { kind: "maths", text: "2x", punctuation: "?" },
    { kind: "text", text: " Try.", punctuation: "" },
  ]);
});
