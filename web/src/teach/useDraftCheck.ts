import { useEffect, useEffectEvent } from "react";
import { api } from "../api/client";
import { byId } from "../api/queries";
import { python } from "../python";
import { type Session, sendable, show } from "./api";

/** Runs a model's draft of Pip's code beside the authored code, for the server to compare. If that fails, the authored code stays. */
export function useDraftCheck(session: Session) {
  const check = useEffectEvent(async (draft: string, signal: AbortSignal) => {
    const { id, exercise, peer_code } = session;
    const test = async (code: string) =>
      (await python.test(code, exercise, exercise.cases, { signal })).map(sendable);
    const body = { draft, draft_results: await test(draft), code_results: await test(peer_code) };
    if (!signal.aborted)
      await show(session, api.POST("/api/v1/peer-sessions/{id}/draft", { ...byId(id), body }));
  });

  useEffect(() => {
    if (!session.draft) return;
    const checking = new AbortController();
    check(session.draft, checking.signal).catch(() => {});
    return () => checking.abort();
  }, [session.draft]);
}
