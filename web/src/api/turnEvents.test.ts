import { expect, test, vi } from "vitest";
import { readTurn } from "./turnEvents";

/** Delivers one byte at a time, so that every event and character is split. */
function trickle(text: string) {
  return new ReadableStream<BufferSource>({
    start(stream) {
      for (const byte of new TextEncoder().encode(text)) stream.enqueue(Uint8Array.of(byte));
      stream.close();
    },
  });
}

const verdict = 'event: verdict\ndata: {"verdict":"valid"}\n\n';

test("the verdict is passed on, and then the result is returned", async () => {
  const onMarked = vi.fn();
  const stream = trickle(`${verdict}: still here\n\nevent: result\ndata: {"reply":"8 ÷ 2?"}\n\n`);
  expect(await readTurn(stream, onMarked)).toEqual({ reply: "8 ÷ 2?" });
  expect(onMarked.mock.calls).toEqual([[{ verdict: "valid" }]]);
});

test("an error event becomes its sentence", async () => {
  const stream = trickle('event: error\ndata: {"status":500,"detail":"It broke."}\n\n');
  await expect(readTurn(stream, vi.fn())).rejects.toMatchObject({ status: 500, message: "It broke." });
});

test("a stream that stops short of its result is a failure", async () => {
  const stream = trickle(`${verdict}event: result\ndata: {"rep`);
  await expect(readTurn(stream, vi.fn())).rejects.toMatchObject({ status: 0 });
});
