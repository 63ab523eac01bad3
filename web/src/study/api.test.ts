import { expect, test } from "vitest";
import { wav } from "../voice/record";
import { ranges } from "./api";

test("pages are written as ranges", () => {
  expect(ranges([1, 2, 3, 7, 9, 10])).toBe("1-3, 7, 9-10");
});

test("a recording is 16-bit WAV at 16 kHz, and a loud sample does not wrap round", () => {
  const file = new DataView(wav(new Float32Array([0, 2])));
  expect([file.getUint32(24, true), file.getUint16(34, true), file.getInt16(46, true)]).toEqual([
    16_000, 16, 0x7fff,
  ]);
});
