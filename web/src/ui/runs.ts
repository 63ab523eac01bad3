import type { Part } from "../api/types";

export type Run = Part & { punctuation: string };

/** Moves punctuation onto the maths before it, so that a line never starts with a lone "?". */
export function runs(parts: Part[]): Run[] {
  const leading = (index: number) => {
    const part = parts[index];
    const followsMaths = part?.kind === "text" && parts[index - 1]?.kind === "maths";
    return (followsMaths && /^[.,;:?!)]{1,3}/.exec(part.text)?.[0]) || "";
  };
  return parts.map(({ kind, text }, index) => ({
    kind,
    text: text.slice(leading(index).length),
    punctuation: leading(index + 1),
  }));
}
