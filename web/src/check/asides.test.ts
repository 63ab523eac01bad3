import { expect, test } from "vitest";
import type { Message } from "../api/types";
import { splitAsides } from "./asides";

const line = (role: Message["role"], more: Partial<Message> = {}): Message => ({
  seq: 0,
  role,
  text: "",
  parts: [],
  created_at: "",
  ...more,
});
const turn = (verdict: NonNullable<Message["verdict"]>, hint = 0) => [
  line("learner", { verdict }),
  line("tutor", { hint_level: hint }),
];
const asidesAfter = (...turns: Message[][]) =>
  splitAsides({ status: "finished", messages: [line("tutor"), ...turns.flat()] }).asides;

test("talk after an argument's accepted last line is an aside", () => {
  expect(asidesAfter(turn("valid"), turn("talk"))).toHaveLength(2);
});

test("an argument that was finished by hints has no asides", () => {
  expect(asidesAfter(turn("talk", 4), turn("talk"))).toEqual([]);
  expect(asidesAfter(turn("valid"), turn("talk", 4), turn("talk"))).toEqual([]);
  expect(asidesAfter(turn("talk", 4), turn("wrong"), turn("talk"))).toEqual([]);
});
