import { useEffect, useState } from "react";
import type { Problem } from "../api/types";
import { useCheck, useStartCheck } from "./api";

export type LearningCheck = ReturnType<typeof useLearningCheck>;

/** A problem's check. It starts by itself when the problem is solved, and on request on a later visit. */
export function useLearningCheck(problem: Problem, justNow: boolean) {
  const query = useCheck(problem);
  const start = useStartCheck(problem);
  const [calls, setCalls] = useState(0);
  const status = query.data?.status;
  const { isIdle, mutate } = start;

  useEffect(() => {
    if (justNow && isIdle && status === "not_started") mutate();
  }, [justNow, isIdle, status, mutate]);

  return {
    check: query.data,
    error: start.error ?? query.error,
    starting: start.isPending,
    /** How often the learner has asked to be taken to the questions. */
    calls,
    isWaiting: status === "not_started" || status === "writing" || status === "quiz",
    go: () => {
      setCalls(calls + 1);
      if (!start.isPending && (status === "not_started" || status === "unavailable" || !status)) mutate();
    },
  };
}
