import type { Figure, Json } from "./types.ts";

/** What plotly's cartesian bundle draws, less its images. */
const traceTypes = /^(bar|box|contour|heatmap|histogram(2d(contour)?)?|pie|scatter(ternary)?|violin)$/;

/** Keys that name something to fetch or to call. */
const forbiddenKey = /^(images?|source|updatemenus|sliders|modebar|__proto__|constructor)$|(src|url|href)$/i;

const maxDepth = 12;

export const isRecord = (value: unknown): value is Record<string, Json> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Gives a plotly figure with no link, image or address, or nothing if it cannot be drawn. */
export function cleanFigure(raw: unknown): Figure | undefined {
  if (!isRecord(raw) || !Array.isArray(raw.data)) return undefined;
  const data = raw.data.filter(isRecord).map((trace) => {
    // plotly.express turns to WebGL for a thousand points or more.
    const type = trace.type === undefined || trace.type === "scattergl" ? "scatter" : String(trace.type);
    return { ...cleanRecord(trace, 0), type };
  });
  if (!data.every(({ type }) => traceTypes.test(type))) return undefined;
  const { width, height, ...layout } = cleanRecord(isRecord(raw.layout) ? raw.layout : {}, 0);
  return { data, layout };
}

function cleanRecord(record: Record<string, Json>, depth: number): Record<string, Json> {
  const kept = Object.entries(record).filter(([key]) => !forbiddenKey.test(key));
  return Object.fromEntries(kept.map(([key, value]) => [key, clean(value, depth + 1)]));
}

function clean(value: Json, depth: number): Json {
  if (depth > maxDepth) return null;
  if (typeof value === "string") return cleanText(value);
  if (Array.isArray(value)) return value.map((item) => clean(item, depth + 1));
  return isRecord(value) ? cleanRecord(value, depth) : value;
}

/** Plotly reads a little HTML in any text. The last step leaves it only tags that have no attributes. */
function cleanText(text: string): string {
  return text
    .replace(/<\/?(a|span|img)\b[^<>]*>/gi, "")
    .replace(/\b(https?:\/\/|javascript:|blob:|data:\w+\/|url\()[^\s<]*/gi, "")
    .replace(/<(?!\/?(b|i|br|sub|sup|extra)>)/gi, "&lt;");
}
