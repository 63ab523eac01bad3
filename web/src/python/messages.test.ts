import { expect, test } from "vitest";
import { cleanFigure } from "./figure.ts";
import { figureLabel, figureTable } from "./figureText.ts";
import { readMessage } from "./messages.ts";
import { librariesFor } from "./needsPack.ts";

const read = (message: unknown) => readMessage(JSON.stringify(message));

function png(width: number) {
  const header = Buffer.from("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\0\0\0\0\x01", "latin1");
  header.writeUInt32BE(width, 16);
  return header.toString("base64");
}

test("what is not a message is dropped", () => {
  for (const data of [{ type: "started" }, "{", "null", '{"type":"html"}', '{"type":"image","png":"%"}']) {
    expect(readMessage(data)).toBeUndefined();
  }
});

test("a message keeps only parts of the right type and size", () => {
  expect(
    read({ type: "table", columns: [{}], rows: Array(99).fill(["a", 1]), size: "big", more: 1 }),
  ).toEqual({
    type: "piece",
    printed: "",
    piece: { kind: "table", columns: [""], rows: Array(60).fill(["a", ""]), size: [0, 0] },
  });
  expect(read({ type: "done", end: "passed", error: {} })).toMatchObject({ end: "error", error: "" });
});

test.each([
  ["image", png(600)],
  ["error", png(60_000)],
  ["error", btoa("<svg xmlns='http://www.w3.org/2000/svg'/>")],
])("only a PNG of modest size is a picture (%#)", (kind, png) => {
  expect(read({ type: "image", png })).toMatchObject({ piece: { kind } });
});

test("a chart loses its links, images and addresses", () => {
  const text = [
    '<a href="/x">a</a>',
    "<<a>a href='/x'>b",
    "<b>c</b> <18",
    "see https://example.org/x",
    "<b style=x>",
  ];
  const layout = { width: 9, images: [{}], template: { layout: { images: [{}], topojsonURL: "/x" } } };
  expect(cleanFigure({ data: [{ type: "scattergl", text, xsrc: "/x" }], layout, frames: [] })).toEqual({
    data: [
      { type: "scatter", text: ["a", "&lt;a href='/x'>b", "<b>c</b> &lt;18", "see ", "&lt;b style=x>"] },
    ],
    layout: { template: { layout: {} } },
  });
  expect(cleanFigure({ data: [{ type: "image", source: "/x" }] })).toBeUndefined();
});

test("a chart can be read as text", () => {
  const figure = {
    data: [
      { type: "heatmap", name: "Rain", x: ["&lt;5"], z: { dtype: "i1", bdata: "AQIDBA==", shape: "2, 2" } },
    ],
    layout: { title: { text: "<b>May</b>" }, xaxis: { title: { text: "Age" } } },
  };
  expect(figureLabel(figure)).toBe("Chart (heatmap): May");
  expect(figureTable(figure)).toEqual({
    columns: ["Series", "Age", "value"],
    rows: [
      ["Rain", "<5", "1, 2"],
      ["Rain", "", "3, 4"],
    ],
    size: [2, 2],
  });
});

test.each([
  ["# import numpy\npandas = 3", []],
  ["import os, numpy as np", ["numpy"]],
  ["import pandas as pd\npd.Series([1]).plot()", ["pandas", "matplotlib"]],
  ["from plotly import express", ["pandas", "plotly"]],
])("%j needs %j", (code, libraries) => {
  expect(librariesFor(code)).toEqual(libraries);
});
