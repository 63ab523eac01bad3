import { Chart } from "./Chart";
import { DataTable } from "./DataTable";
import { Drawing } from "./Drawing";
import type { Piece } from "./types.ts";

/** A console's content. */
export function Pieces({ pieces }: { pieces: Piece[] }) {
  return (
    <div className="wrap-anywhere min-w-0 whitespace-pre-wrap font-mono text-sm">
      {pieces.map((piece, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a console only grows
        <Shown key={index} piece={piece} />
      ))}
    </div>
  );
}

function Shown({ piece }: { piece: Piece }) {
  switch (piece.kind) {
    case "text":
      return piece.text;
    case "error":
      return <span className="block text-wrong">{piece.text}</span>;
    case "input":
      return (
        <>
          {piece.prompt}
          <kbd className="font-semibold text-accent">{piece.answer}</kbd>
          {"\n"}
        </>
      );
    case "table":
      return <DataTable table={piece} />;
    case "image":
      return <Drawing png={piece.png} label={piece.label} />;
    case "chart":
      return <Chart figure={piece.figure} />;
  }
}
