import { expect, test } from "vitest";
import { type Authored, lastUndoable, picture, textLines, touches } from "./marks";

/** Each entry is "author kind id targets…". */
const log = (...entries: string[]) =>
  entries.map((entry) => {
    const [author, kind, id, ...targets] = entry.split(" ");
    return { author, kind, id, targets } as Authored;
  });
const left = (...entries: string[]) =>
  picture(log("teacher pen t", "learner line l", ...entries))
    .map(({ id }) => id)
    .join("");

test("a learner removes only their own marks, and a teacher any", () => {
  expect(left("learner erase e t l")).toBe("t");
  expect(left("learner clear c")).toBe("t");
  expect(left("teacher erase e l")).toBe("t");
  expect(left("teacher clear c", "learner text x")).toBe("x");
});

test("undo takes back one's own last act, even a clearing", () => {
  expect(left("teacher clear c", "teacher undo u c")).toBe("tl");
  expect(left("teacher clear c", "learner undo u c")).toBe("");
  expect(left("learner undo u t")).toBe("tl");
  expect(
    lastUndoable(
      log("learner pen a", "learner pen b", "teacher pen c", "learner chat d", "learner undo u b"),
      "learner",
    )?.id,
  ).toBe("a");
});

test("a fast eraser touches what it crosses, and not what it is only inside", () => {
  const ring = { id: "r", kind: "ellipse" as const, points: [100, 100, 500, 500] };
  expect(touches(ring, [0, 300], [300, 300])).toBe(true);
  expect(touches(ring, [250, 300], [350, 300])).toBe(false);
});

test("a text stays on the board, whole, wherever it is put", () => {
  const text = "Take 4 from both sides and then divide by three, Rumpelstiltskin-Rumpelstiltskin";
  for (const at of [0, 840, 1200]) {
    const lines = textLines(text, [at, (at * 3) / 4]);
    expect(
      lines
        .map(({ words }) => words)
        .join("")
        .replaceAll(" ", ""),
    ).toBe(text.replaceAll(" ", ""));
    for (const { words, x, y } of lines) {
      expect(x + words.length * 26).toBeLessThanOrEqual(1200);
      expect(y).toBeLessThan(880);
    }
  }
});
