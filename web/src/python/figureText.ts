import { isRecord } from "./figure.ts";
import type { Figure, Json, Table } from "./types.ts";

const maxRows = 60;

const arrayTypes: Record<string, new (buffer: ArrayBuffer) => Iterable<number>> = {
  i1: Int8Array,
  u1: Uint8Array,
  i2: Int16Array,
  u2: Uint16Array,
  i4: Int32Array,
  u4: Uint32Array,
  f4: Float32Array,
  f8: Float64Array,
};

function words(value: Json | undefined): string {
  if (typeof value === "number") return String(Number(value.toPrecision(10)));
  if (Array.isArray(value)) return value.map(words).join(", ");
  if (isRecord(value)) return words(value.title ?? value.text);
  return String(value ?? "")
    .replace(/<[^<>]*>/g, " ")
    .replaceAll("&lt;", "<")
    .trim();
}

/** Plotly sends a numpy array as its bytes. */
function values(array: Json | undefined): Json[] {
  if (!isRecord(array)) return Array.isArray(array) ? array : [];
  try {
    const Type = arrayTypes[String(array.dtype)];
    const bytes = Uint8Array.from(atob(String(array.bdata)), (byte) => byte.charCodeAt(0));
    const flat = Type ? [...new Type(bytes.buffer)] : [];
    const width = Number(String(array.shape).split(",")[1]);
    if (!(width >= 1)) return flat;
    return Array.from({ length: flat.length / width }, (_, row) =>
      flat.slice(row * width, (row + 1) * width),
    );
  } catch {
    return [];
  }
}

export function figureLabel({ data, layout }: Figure): string {
  const kinds = [...new Set(data.map(({ type }) => words(type)))].join(" and ");
  return [`Chart (${kinds || "empty"})`, words(layout.title)].filter(Boolean).join(": ");
}

/** A chart's points as a table, for somebody who cannot see it. */
export function figureTable({ data, layout }: Figure): Table {
  const axes = [
    { name: words(layout.xaxis) || "x", of: data.map((trace) => values(trace.x ?? trace.labels)) },
    { name: words(layout.yaxis) || "y", of: data.map((trace) => values(trace.y)) },
    { name: "value", of: data.map((trace) => values(trace.values ?? trace.z)) },
  ].filter(({ of }) => of.some((points) => points.length > 0));
  const rows: string[][] = [];
  let total = 0;
  for (const [series, trace] of data.entries()) {
    const length = Math.max(0, ...axes.map(({ of }) => of[series]?.length ?? 0));
    total += length;
    for (let point = 0; point < length && rows.length < maxRows; point++) {
      const name = words(trace.name) || String(series + 1);
      rows.push([name, ...axes.map(({ of }) => words(of[series]?.[point]).slice(0, 200))]);
    }
  }
  return { columns: ["Series", ...axes.map(({ name }) => name)], rows, size: [total, axes.length] };
}
