import type { Part } from "../api/types";

/** A part, with any punctuation that must stay on the same line as its end. */
export type Run = Part & { punctuation: string };

/** Splits parts at each new line, and ties punctuation to the maths before it. */
export function lines(parts: Part[]): Run[][] {
  const all: Run[][] = [[]];
  for (const { kind, text } of parts) {
    const pieces = kind === "text" ? text.split("\n") : [text];
    for (const [index, piece] of pieces.entries()) {
      if (index > 0) all.push([]);
      append(all.at(-1) ?? [], { kind, text: piece, punctuation: "" });
    }
  }
  return all.filter((line) => line.length > 0);
}

function append(line: Run[], run: Run) {
  const last = line.at(-1);
  if (last?.kind === "maths" && run.kind === "text") {
    last.punctuation = /^[.,;:?!)]{1,3}/.exec(run.text)?.[0] ?? "";
    run.text = run.text.slice(last.punctuation.length);
  }
  if (run.text) line.push(run);
}
