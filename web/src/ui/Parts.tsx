// biome-ignore-all lint/suspicious/noArrayIndexKey: a line or a run has no identity but its place
import type { Part } from "../api/types";
import { lines, type Run } from "./lines";
import { Maths } from "./Maths";

/** Words and maths from the server. Importing this brings KaTeX, so the first page must not. */
export function Parts({ parts }: { parts: Part[] }) {
  return (
    <span className="wrap-anywhere block space-y-2 text-pretty py-1">
      {lines(parts).map((line, row) => (
        <span key={row} className="block">
          {line.map((run, index) => (
            <Piece key={index} {...run} />
          ))}
        </span>
      ))}
    </span>
  );
}

function Piece({ kind, text, punctuation }: Run) {
  if (kind === "text") return text;
  // As a block, the maths moves to the next line whole, and breaks only if no line can hold it.
  return (
    <span className="inline-block max-w-full">
      <Maths latex={text} />
      {punctuation}
    </span>
  );
}
