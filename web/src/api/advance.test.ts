import { expect, test } from "vitest";
import { advance } from "./advance";
import type { Message, Problem, Standing } from "./types";

const time = "2026-03-01T10:00:00Z";
const line = (seq: number, text = ""): Message => ({ seq, role: "tutor", text, parts: [], created_at: time });
const standing = (streak: number): Standing => ({
  status: "open",
  hint_level: 0,
  streak,
  unchecked: false,
  help_requested: false,
  offers: [],
});
const problem = (...messages: Message[]): Problem => ({
  ...standing(1),
  id: "p",
  choices: [],
  text: "2x = 8",
  parts: [],
  created_at: time,
  updated_at: time,
  messages,
});

test("a line that comes with the verdict and again with the result is kept once", () => {
  const marked = advance(problem(line(1)), standing(2), [line(2)]);
  const replied = advance(marked, standing(2), [line(2), line(3)]);
  expect(replied.messages.map(({ seq }) => seq)).toEqual([1, 2, 3]);
  expect(replied.streak).toBe(2);
});

test("the worded reply replaces the question that was read while waiting for it", () => {
  const next = advance(problem(line(1), line(2, "built in")), standing(1), [line(2, "worded")]);
  expect(next.messages[1]?.text).toBe("worded");
});

test("the replay of an old turn does not wind the standing back", () => {
  expect(advance(problem(line(1), line(2), line(3)), standing(0), [line(2)]).streak).toBe(1);
});
