import { cleanFigure } from "./figure.ts";
import type { End, Piece } from "./types.ts";

/** How a job ended. "asking" is a stop at an input() that has no answer yet. */
export type Ending = {
  end: End | "asking";
  error: string;
  prompt: string;
  cases: string[][];
  /** The interpreter can run nothing more. */
  stuck: boolean;
};

export type Message =
  | { type: "ready" }
  | { type: "started" }
  | { type: "piece"; piece: Piece; printed: string }
  | ({ type: "done" } & Ending);

const maxMessage = 8_000_000;
const maxSide = 4096;

const text = (value: unknown, most: number) => (typeof value === "string" ? value.slice(0, most) : "");
const list = (value: unknown, most: number): unknown[] => (Array.isArray(value) ? value.slice(0, most) : []);
const cells = (row: unknown) => list(row, 21).map((cell) => text(cell, 200));
const count = (value: unknown) => (Number.isSafeInteger(value) ? Number(value) : 0);
const shown = (piece: Piece, printed = ""): Message => ({ type: "piece", piece, printed });
const unshown = () => shown({ kind: "error", text: "This picture is too big, or cannot be shown here.\n" });

export function ending(end: Ending["end"], error = ""): Ending {
  return { end, error, prompt: "", cases: [], stuck: true };
}

/** A program can post anything in the worker's name, so each message is built afresh from checked parts. */
export function readMessage(data: unknown): Message | undefined {
  if (typeof data !== "string") return undefined;
  if (data.length > maxMessage) return unshown();
  try {
    return read(JSON.parse(data));
  } catch {
    return undefined;
  }
}

function read(raw: Record<string, unknown>): Message | undefined {
  const said = text(raw.text, maxMessage);
  switch (raw.type) {
    case "ready":
    case "started":
      return { type: raw.type };
    case "stdout":
      return shown({ kind: "text", text: said }, said);
    case "note":
      return shown({ kind: "text", text: said });
    case "stderr":
      return shown({ kind: "error", text: said });
    case "table": {
      const [rows, columns] = list(raw.size, 2);
      const table = { columns: cells(raw.columns), rows: list(raw.rows, 60).map(cells) };
      return shown({ kind: "table", ...table, size: [count(rows), count(columns)] });
    }
    case "image": {
      const png = Uint8Array.from(atob(text(raw.png, maxMessage)), (byte) => byte.charCodeAt(0));
      return isModestPng(png) ? shown({ kind: "image", png, label: text(raw.label, 1000) }) : unshown();
    }
    case "chart":
      return readChart(raw.figure);
    case "done":
      return { type: "done", ...readEnding(raw) };
    default:
      return undefined;
  }
}

function readChart(raw: unknown): Message {
  const figure = cleanFigure(raw);
  if (figure) return shown({ kind: "chart", figure });
  return shown({ kind: "error", text: "Only flat charts can be shown here, not maps, photos or 3D.\n" });
}

function readEnding(raw: Record<string, unknown>): Ending {
  const ends = ["finished", "too_much_output", "asking"] as const;
  return {
    end: ends.find((end) => end === raw.end) ?? "error",
    error: text(raw.error, 5000),
    prompt: text(raw.prompt, 2000),
    cases: list(raw.cases, 50_000).map((inputs) => list(inputs, 50_000).map((input) => text(input, 100_000))),
    stuck: raw.stuck === true,
  };
}

function isModestPng(png: Uint8Array<ArrayBuffer>): boolean {
  if (png.length < 24 || String.fromCharCode(...png.subarray(0, 16)) !== "\x89PNG\r\n\x1a\n\0\0\0\rIHDR") {
    return false;
  }
  const header = new DataView(png.buffer);
  return header.getUint32(16) <= maxSide && header.getUint32(20) <= maxSide;
}
