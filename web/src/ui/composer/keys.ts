import type { IconName } from "../Icon";

/** A key types some text, or moves or erases at the caret. */
export type Stroke = { type: string } | { move: -1 | 1 } | { erase: true };

export type Key = { name: string; stroke: Stroke; face?: string; icon?: IconName; wide?: true };

const plain = (text: string, name = text): Key => ({ name, face: text, stroke: { type: text } });
const drawn = (text: string, name: string, icon: IconName): Key => ({ name, icon, stroke: { type: text } });
const digits = (run: string) => Array.from(run, (digit) => plain(digit));

export const columns = 7;

export const keys: Key[] = [
  plain("x"),
  plain("y"),
  ...digits("789"),
  plain("÷", "divide"),
  { name: "backspace", icon: "erase", stroke: { erase: true } },

  plain("(", "open bracket"),
  plain(")", "close bracket"),
  ...digits("456"),
  plain("×", "times"),
  drawn("/", "fraction", "fraction"),

  drawn("<", "less than", "less"),
  drawn(">", "greater than", "more"),
  ...digits("123"),
  plain("−", "minus"),
  drawn("^", "power", "power"),

  drawn("≤", "less than or equal to", "atMost"),
  drawn("≥", "greater than or equal to", "atLeast"),
  plain("0"),
  plain(".", "point"),
  plain("=", "equals"),
  plain("+", "plus"),
  drawn("²", "squared", "squared"),

  drawn("√", "square root", "root"),
  plain("|", "absolute value bar"),
  plain("%", "percent"),
  { ...drawn(" ", "space", "space"), wide: true },
  { name: "move left", icon: "left", stroke: { move: -1 } },
  { name: "move right", icon: "right", stroke: { move: 1 } },
];
