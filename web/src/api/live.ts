import { ApiError, answer, refusal, unreachable } from "./client";

// Calls go through one WebSocket where the network allows it, and otherwise as plain requests.
// The operations are the same either way, so one that is cut off is simply made again.

/** How long the server is asked to wait for news. Proxies cut off a request that is quiet for much longer. */
export const wait = 20;

type Reply = { id: number; result?: unknown; error?: { status: number } };

const waiting = new Map<number, (reply?: Reply) => void>();
let socket: Promise<WebSocket | undefined> | undefined;
let lastId = 0;

function connect(): Promise<WebSocket | undefined> {
  return new Promise((resolve) => {
    const opened = new WebSocket(`${location.origin.replace("http", "ws")}/api/v1/socket`);
    let worked = false;
    const slow = setTimeout(() => drop(opened), 3000);
    opened.onopen = () => {
      clearTimeout(slow);
      resolve(opened);
    };
    opened.onmessage = ({ data }) => {
      worked = true;
      const reply: Reply = JSON.parse(data);
      waiting.get(reply.id)?.(reply);
    };
    opened.onclose = () => {
      clearTimeout(slow);
      resolve(undefined);
      socket = Promise.resolve(undefined);
      setTimeout(() => (socket = undefined), worked ? 2000 : 60_000);
      for (const settle of waiting.values()) settle();
    };
  });
}

/** A dead connection may take minutes to say that it has closed. */
function drop(dead: WebSocket) {
  const closed = dead.onclose;
  dead.onclose = null;
  dead.close();
  closed?.call(dead, new CloseEvent("close"));
}

type Request<Data> = Parameters<typeof answer<Data>>[0];

/** Calls an operation by its name, or with no socket makes the request that does the same. */
export async function live<Data>(
  operation: string,
  input: Record<string, unknown>,
  request: () => Request<Data>,
  signal?: AbortSignal,
): Promise<Data> {
  socket ??= connect().catch(() => undefined);
  const open = await socket;
  if (open?.readyState !== WebSocket.OPEN) return answer(request());
  signal?.throwIfAborted();

  const id = ++lastId;
  const cancel = () => open.send(JSON.stringify({ id, cancel: true }));
  const silence = setTimeout(() => drop(open), (Number(input.wait ?? 0) + 6) * 1000);
  signal?.addEventListener("abort", cancel);
  const reply = await new Promise<Reply | undefined>((settle) => {
    waiting.set(id, settle);
    open.send(JSON.stringify({ id, operation, input }));
  });
  waiting.delete(id);
  clearTimeout(silence);
  signal?.removeEventListener("abort", cancel);
  if (!reply) throw unreachable();
  if (reply.error) throw refusal(reply.error.status, reply.error);
  return reply.result as Data;
}

/** Whether trying again would only bring the same refusal. */
export function isFinal(error: unknown): error is ApiError {
  return (
    error instanceof ApiError &&
    error.status >= 400 &&
    error.status < 500 &&
    ![408, 429].includes(error.status)
  );
}

export const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));
