import type { Part } from "../api/types";
import { Maths } from "./Maths";
import { type Run, runs } from "./runs";

/** Words and maths from the server. Importing this brings KaTeX, so the first page must not. */
export function Parts({ parts }: { parts: Part[] }) {
  return (
    <span className="block whitespace-pre-line text-pretty py-1 wrap-anywhere">
      {runs(parts).map((run, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a part has no identity but its place
        <Piece key={index} {...run} />
      ))}
    </span>
  );
}

function Piece({ kind, text, punctuation }: Run) {
  if (kind === "text") return text;
  // As a block, the maths moves to the next line whole, and breaks only if no line can hold it.
  return (
    <span className="inline-block max-w-full whitespace-normal">
      <Maths latex={text} />
      {punctuation}
    </span>
  );
}
