import { type QueryClient, useMutation, useQueryClient } from "@tanstack/react-query";
import { advance, lastSeq } from "./advance";
import { attempt, type Entry, repeats } from "./attempt";
import { answer, api, unreachable } from "./client";
import { getProblem, problemKey } from "./problems";
import { readTurn } from "./turnEvents";
import type { Message, Problem, Standing } from "./types";

/** Sends the learner's lines. `onStored` is called once for each, as soon as the server has it. */
export function useTakeTurn(problem: Problem, onStored: (entry: Entry) => void) {
  const cache = useQueryClient();
  return useMutation({ mutationFn: (entry: Entry) => takeTurn(cache, problem, entry, onStored) });
}

async function takeTurn(cache: QueryClient, before: Problem, entry: Entry, onStored: (entry: Entry) => void) {
  const { text, photo_id } = entry;
  const body = { text, photo_id };
  const { headers, arrived, failed } = attempt(before.id, JSON.stringify(body));
  let stored = false;
  const noteStored = () => {
    if (stored) return;
    stored = true;
    arrived();
    onStored(entry);
  };
  const show = (standing: Standing, news: Message[]) => {
    update(cache, before.id, (problem) => advance(problem, standing, news));
    noteStored();
  };

  try {
    const stream = await openTurn(before.id, body, headers);
    const turn = await readTurn(stream, (marked) => show(marked, [marked.message]));
    show(turn, turn.messages);
    // Picking one of several problems changes the problem itself.
    if (before.status === "choosing" || skipsAhead(before, turn.messages)) await reread(cache, before.id);
  } catch (error) {
    // The line may have been stored even so, or another tab may have moved the problem on.
    const after = await reread(cache, before.id);
    if (!after) throw stored ? new ReplyLost() : error;
    if (!stored && !gained(before, after, text) && !repeats(error, after.messages, text)) failed(error);
    noteStored();
  }
}

/** The line was stored and marked, but the connection broke before its reply. */
export class ReplyLost extends Error {
  override message = "Your line is saved, but the reply did not get here. Check your connection.";
}

async function openTurn(id: string, body: Entry, headers: Record<string, string>) {
  const stream = await answer(
    api.POST("/api/v1/problems/{id}/turns", {
      params: { path: { id } },
      body,
      headers: { ...headers, Accept: "text/event-stream" },
      parseAs: "stream",
    }),
  );
  if (!stream) throw unreachable();
  return stream;
}

function update(cache: QueryClient, id: string, change: (problem: Problem) => Problem) {
  // A read that began earlier must not land on top of this.
  void cache.cancelQueries({ queryKey: problemKey(id) });
  cache.setQueryData<Problem>(problemKey(id), (problem) => problem && change(problem));
}

async function reread(cache: QueryClient, id: string): Promise<Problem | undefined> {
  const problem = await getProblem(id).catch(() => undefined);
  if (problem) update(cache, id, () => problem);
  return problem;
}

/** Whether turns were taken elsewhere that this tab has not seen. */
function skipsAhead(before: Problem, news: Message[]): boolean {
  return news.every(({ seq }) => seq > lastSeq(before.messages) + 1);
}

function gained(before: Problem, after: Problem, text: string): boolean {
  const known = lastSeq(before.messages);
  return after.messages.some((line) => line.seq > known && line.role === "learner" && line.text === text);
}
