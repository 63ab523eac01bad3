import "./plot.css";
import type { Figure } from "./types.ts";

/** Plotly adds no style sheet, which the page's policy would refuse, if it finds this mark. See plot.css. */
const mark = Object.assign(document.createElement("meta"), {
  id: "plotly.js-style-global",
  className: "no-inline-styles",
});
document.head.append(mark);

const margin = { l: 48, r: 16, t: 48, b: 48 };

/** Draws a figure, and gives the function that lets go of it. */
export async function plot(paper: HTMLElement, figure: Figure): Promise<() => void> {
  const plotly = (await import("plotly.js-cartesian-dist-min")).default;
  if (!paper.isConnected) return () => {};
  const { data, layout } = structuredClone(figure); // Plotly writes to what it is given.
  const options = { displayModeBar: false, showTips: false, responsive: true, typesetMath: false };
  // With no dragging, a finger on the chart still scrolls the page.
  await plotly.newPlot(paper, data, { ...layout, margin, height: 360, dragmode: false }, options);
  return () => plotly.purge(paper);
}
