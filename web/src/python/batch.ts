import type { Piece } from "./types.ts";

const pause = 50;

/** Joins text that comes in a rush, so that the page is drawn a few times a second and not for each line. */
export function batched(show: (piece: Piece) => void) {
  let held: Extract<Piece, { text: string }> | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function flush() {
    clearTimeout(timer);
    if (held) show(held);
    held = undefined;
  }

  function add(piece: Piece) {
    if (held && "text" in piece && piece.kind === held.kind) {
      held.text += piece.text;
      return;
    }
    flush();
    if (!("text" in piece)) return show(piece);
    held = { ...piece };
    timer = setTimeout(flush, pause);
  }

  return { add, flush };
}
