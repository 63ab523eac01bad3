/** What an exercise puts around every program. */
export type Setting = { preload: string; files: { name: string; text: string }[] };

export type End = "finished" | "error" | "timeout" | "too_much_output" | "cancelled";

/** Output is standard output only. Error is a traceback, and is empty unless the end is "error". */
export type Result = { output: string; error: string; end: End };

/** Each row begins with its name. Size is the whole table's rows and columns, of which these may be a part. */
export type Table = { columns: string[]; rows: string[][]; size: [number, number] };

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

export type Figure = { data: Record<string, Json>[]; layout: Record<string, Json> };

/** One thing in a console. Text carries on from the piece before, and holds its own line breaks. */
export type Piece =
  | { kind: "text"; text: string }
  | { kind: "error"; text: string }
  | { kind: "input"; prompt: string; answer: string }
  | ({ kind: "table" } & Table)
  | { kind: "image"; png: Uint8Array<ArrayBuffer>; label: string }
  | { kind: "chart"; figure: Figure };

/** What runner.py is asked to do. */
export type Job = Setting & { code: string; inputs: string[]; live?: true; cases?: true; seed?: number };

/** Files by their names. */
export type Files = Record<string, Blob>;

/** What the page says to the worker. */
export type Order = { boot: Files } | { install: Files } | { job: Job };
