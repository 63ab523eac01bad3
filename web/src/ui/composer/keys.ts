import type { IconName } from "../Icon";

/** A key types some text, or moves or erases at the caret. */
export type Stroke = { type: string } | { move: -1 | 1 } | { erase: true };

/** A key with no stroke turns to the other page of keys. */
export type Key = { name: string; stroke?: Stroke; face?: string; icon?: IconName };

const plain = (text: string, name = text): Key => ({ name, face: text, stroke: { type: text } });
const drawn = (text: string, name: string, icon: IconName): Key => ({ name, icon, stroke: { type: text } });
const digits = (run: string) => Array.from(run, (digit) => plain(digit));

export const columns = 7;

const word = (face: string, type: string, name = face): Key => ({ name, face, stroke: { type } });
const call = (name: string) => word(name, `${name}(`);

const backspace: Key = { name: "backspace", icon: "erase", stroke: { erase: true } };
const lastKeys: Key[] = [
  drawn(" ", "space", "space"),
  { name: "move left", icon: "left", stroke: { move: -1 } },
  { name: "move right", icon: "right", stroke: { move: 1 } },
];

const everyday: Key[] = [
  plain("x"),
  plain("y"),
  ...digits("789"),
  plain("÷", "divide"),
  backspace,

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
  { name: "more keys", face: "more" },
  ...lastKeys,
];

const further: Key[] = [
  ...Array.from("abnrt", (letter) => plain(letter)),
  plain("θ", "theta"),
  backspace,

  plain("π", "pi"),
  plain("e"),
  plain("i"),
  plain("±", "plus or minus"),
  plain("∛", "cube root"),
  plain("°", "degrees"),
  plain("!", "factorial"),

  ...["sin", "cos", "tan", "log", "ln"].map(call),
  word("□ₙ", "_", "subscript"),
  plain("C", "constant C"),

  plain("[", "open square bracket"),
  plain("]", "close square bracket"),
  word(",", ", ", "comma"),
  plain("∞", "infinity"),
  plain("∪", "union"),
  plain("≠", "not equal to"),
  plain(":", "ratio"),

  word("and", " and "),
  word("or", " or "),
  plain("z"),
  { name: "number keys", face: "123" },
  ...lastKeys,
];

export const pages = { everyday, further };
