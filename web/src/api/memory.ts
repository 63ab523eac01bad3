import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { useNavigate } from "react-router";
import { answer, api } from "./client";
import { queryClient } from "./queryClient";
import { useStatus } from "./session";
import type { Schemas } from "./types";

export type Standing = Schemas["MemoryStanding"];
export type State = Standing["state"];

/** What the learner should look at. A visitor has nothing yet. It is never shown stale, since any answer may change it. */
export function useToday() {
  return useQuery({
    queryKey: ["today"],
    queryFn: () => answer(api.GET("/api/v1/today")),
    enabled: useStatus()?.signed_in === true,
    gcTime: 0,
  });
}

/** Tells the server where this browser's days begin. If that fails, reviews follow the last zone that it was told. */
export function useTimeZone() {
  const signedIn = useStatus()?.signed_in;
  useEffect(() => {
    if (!signedIn) return;
    const body = { time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone };
    answer(api.PUT("/api/v1/me/time-zone", { body }))
      .then(() => queryClient.invalidateQueries({ queryKey: ["today"] }))
      .catch(() => undefined);
  }, [signedIn]);
}

/** Opens a problem on one of the engine's skills, the exercises on a concept of Python, or else a short quiz. */
export function usePractise() {
  const navigate = useNavigate();
  return async (
    { id, skill, python, state }: Pick<Standing, "id" | "skill" | "python"> & { state?: State },
    questions?: number,
  ) => {
    if (python) return navigate(`/teach?concept=${encodeURIComponent(id)}`);
    if (skill && !questions) {
      const difficulty = state === "mastered" || state === "due" ? "medium" : "easy";
      const problem = await answer(
        api.POST("/api/v1/skills/{id}/problems", { params: { path: { id } }, body: { difficulty } }),
      );
      return navigate(`/problems/${problem.id}`);
    }
    const quiz = await answer(api.POST("/api/v1/map/quizzes", { body: { concept: id, questions } }));
    return navigate(`/study/quizzes/${quiz.id}`);
  };
}

export const conceptAt = (id: string) =>
  `/map?concept=${encodeURIComponent(id)}&around=${encodeURIComponent(id)}`;
