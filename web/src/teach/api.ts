import { useQuery } from "@tanstack/react-query";
import { answer, api } from "../api/client";
import { byId, useRead } from "../api/queries";
import { queryClient } from "../api/queryClient";
import type { Schemas } from "../api/types";
import type { Result } from "../python";

export type Session = Schemas["PeerSession"];
export type Standing = Schemas["PeerStanding"];
export type Choice = Schemas["PeerChoice"];
export type Message = Schemas["PeerMessage"];
export type Mark = Schemas["PeerMark"];
export type Run = Schemas["BeliefRun"];
export type Program = Run["program"];

/** What goes with a message as evidence. */
export type Attachment = { label: string; run?: number; test?: number };

export const useExercises = (concept?: string) =>
  useRead(["exercises", concept], () => api.GET("/api/v1/exercises", { params: { query: { concept } } }));

const keyOf = (exercise: string) => ["peer session", exercise];

const start = (exercise: string, again = false) =>
  answer(api.POST("/api/v1/exercises/{id}/sessions", { ...byId(exercise), body: { again } }));

/** Resumes the learner's work on an exercise, or starts it. From then on it is kept current by `show`. */
export function useSession(exercise: string) {
  return useQuery({
    queryKey: keyOf(exercise),
    queryFn: () => start(exercise),
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
  });
}

/** Starts afresh. `carry` is given the new session before it is shown. */
export async function startAgain(exercise: string, carry: (fresh: Session) => void) {
  const fresh = await start(exercise, true);
  carry(fresh);
  queryClient.setQueryData(keyOf(exercise), fresh);
}

/** Shows where a request has left the session, unless a later one has come back first. */
export async function show(session: Session, request: Parameters<typeof answer<Standing>>[0]) {
  const standing = await answer(request);
  queryClient.setQueryData<Session>(keyOf(session.exercise.id), (shown) =>
    shown?.id === standing.id && shown.events <= standing.events
      ? { ...shown, draft: undefined, offer: undefined, unconvinced: false, ...standing }
      : shown,
  );
  return standing;
}

/** No test expects more than this, and a request has room for fifty of them. */
const mostOutput = 15_000;

/** A result as the server takes it: short, and with no NUL. */
export function sendable({ output, error, end }: Result): Result {
  const text = (whole: string, most: number) => whole.slice(0, most).replaceAll("\0", "\ufffd");
  const cut = end === "finished" && output.trimEnd().length > mostOutput;
  return { output: text(output, mostOutput), error: text(error, 2000), end: cut ? "too_much_output" : end };
}
