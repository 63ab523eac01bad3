import type { Part } from "../api/types";

/** An option as plain words. Browsers leave MathML out of a radio button's name. */
export function spoken(parts: Part[]): string {
  const words = parts.map(({ kind, text }) => (kind === "maths" ? ` ${inWords(text)} ` : text));
  return words.join("").replace(/\s+/g, " ").trim();
}

const signs: Record<string, string> = {
  "-": "minus",
  "+": "plus",
  "=": "equals",
  "<": "is less than",
  ">": "is greater than",
  "(": "open bracket",
  ")": "close bracket",
  "[": "open square bracket",
  "]": "close square bracket",
  "\\le": "is at most",
  "\\ge": "is at least",
  "\\ne": "is not",
  "\\div": "divided by",
  "\\pm": "plus or minus",
  "\\infty": "infinity",
  "\\\\": "next row",
  "\\%": "per cent",
  "&": ",",
};
const silent = /^(\\(left|right|text|mathrm|operatorname|displaystyle|[ ,;!])|\\(begin|end)\{\w+\})$/;

function inWords(latex: string): string {
  const tokens = latex.match(/\\(?:begin|end)\{\w+\}|\\[a-zA-Z]+|\\.|[\d.]+|[a-zA-Z]+|\S/g) ?? [];

  const until = (closing?: string): string => {
    const words: string[] = [];
    while (tokens.length > 0 && tokens[0] !== closing) words.push(next());
    tokens.shift();
    return words.join(" ");
  };
  // A part of several words is closed aloud, or what follows would sound as if it were inside.
  const closed = (words: string, what: string) => (words.includes(" ") ? `${words}, end of ${what},` : words);

  const next = (): string => {
    const token = tokens.shift() ?? "";
    if (token === "{") return until("}");
    if (token === "^") return `to the power ${closed(next(), "power")}`;
    if (token === "_") return `sub ${next()}`;
    if (token === "\\frac") return `the fraction ${next()} over ${closed(next(), "fraction")}`;
    if (token === "\\sqrt") {
      const root = tokens[0] === "[" && tokens.shift() ? `root ${until("]")}` : "the square root";
      return `${root} of ${closed(next(), "root")}`;
    }
    return silent.test(token) ? "" : (signs[token] ?? token.replace("\\", ""));
  };
  return until();
}
