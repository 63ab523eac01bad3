import { expect, test } from "vitest";
import { pastedFile } from "./useIncomingFile";

const file = { name: "image.png" };

test.each([
  ["a screenshot", "", file],
  ["a copied file", "/home/pupil/image.png", file],
  ["a picture from a web page", "https://school.example/sheet?id=4", file],
  ["text from a word processor", "Solve 2x + 5 = 13", undefined],
])("pasting %s", (_, text, expected) => {
  expect(pastedFile({ files: [file], getData: () => text })).toBe(expected);
});
