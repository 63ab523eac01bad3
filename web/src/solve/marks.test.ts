import { expect, test } from "vitest";
import { markFor } from "./marks";

const marks = [
  markFor({ verdict: "correct" }),
  markFor({ verdict: "valid", progress: true }),
  markFor({ verdict: "valid" }),
  markFor({ verdict: "wrong" }),
  markFor({ verdict: "unreadable" }),
  markFor({ verdict: "unknown" }),
];

test("every mark has a shape and words of its own", () => {
  expect(new Set(marks.map((mark) => mark?.shape)).size).toBe(marks.length);
  expect(new Set(marks.map((mark) => mark?.words)).size).toBe(marks.length);
});

test("only a wrong line gets the red pen, and only progress the green", () => {
  expect(marks.map((mark) => mark?.pen)).toEqual(["right", "right", "pencil", "wrong", "pencil", "pencil"]);
});

test("talk is not marked", () => {
  expect(markFor({ verdict: "talk" })).toBeUndefined();
});
