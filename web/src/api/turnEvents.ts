import { EventSourceParserStream } from "eventsource-parser/stream";
import { refusal, unreachable } from "./client";
import type { Marked, Turn } from "./types";

/** Follows a streamed turn to its result. A stream that ends without one is an error. */
export async function readTurn(
  body: ReadableStream<BufferSource>,
  onMarked: (marked: Marked) => void,
): Promise<Turn> {
  const events = body.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
  const reader = events.getReader();
  for (;;) {
    const { value } = await reader.read().catch(() => ({ value: undefined }));
    if (!value) throw unreachable();
    if (value.event === "verdict") onMarked(JSON.parse(value.data));
    if (value.event === "result") return JSON.parse(value.data);
    if (value.event === "error") {
      const details = JSON.parse(value.data);
      throw refusal(details.status, details);
    }
  }
}
