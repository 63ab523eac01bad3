import type { Stroke } from "./keys";

/** Replace the text from `start` to `end` with `insert`, and leave the caret after it. */
export type Edit = { start: number; end: number; insert: string };

/** What a stroke does to `text` when the selection runs from `start` to `end`. */
export function edit(stroke: Stroke, text: string, start: number, end: number): Edit {
  if ("type" in stroke) return { start, end, insert: stroke.type };
  const before = start < end ? start : start - width(Array.from(text.slice(0, start)).at(-1));
  if ("erase" in stroke) return { start: before, end, insert: "" };
  const after = start < end ? end : end + width(Array.from(text.slice(end))[0]);
  const caret = stroke.move < 0 ? before : after;
  return { start: caret, end: caret, insert: "" };
}

// Pasted maths letters such as 𝑥 take two UTF-16 units, and must not be cut in half.
const width = (character = "") => character.length;

export function applyStroke(field: HTMLTextAreaElement, stroke: Stroke): void {
  const { start, end, insert } = edit(stroke, field.value, field.selectionStart, field.selectionEnd);
  field.setRangeText(insert, start, end, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}
