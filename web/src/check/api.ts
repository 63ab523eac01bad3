import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useNavigate } from "react-router";
import { answer, api } from "../api/client";
import { problemKey } from "../api/problems";
import type { components } from "../api/schema.gen";
import type { Problem } from "../api/types";
import type { Answer } from "../quiz/types";

export type Check = components["schemas"]["Check"];
export type Transfer = components["schemas"]["Transfer"];

// A corrected problem has a new check, so the text is part of the key.
const checkKey = ({ id, text }: Problem) => ["check", id, text];
const path = ({ id }: Problem) => ({ params: { path: { id } } });

const isBeingWritten = (check?: Check) =>
  check?.status === "writing" || check?.transfer?.status === "writing";

export function useCheck(problem: Problem) {
  return useQuery({
    queryKey: checkKey(problem),
    queryFn: () => answer(api.GET("/api/v1/problems/{id}/check", path(problem))),
    refetchInterval: ({ state }) => isBeingWritten(state.data) && 1_000,
  });
}

/** A write that returns the check. None needs an Idempotency-Key: the server counts only the first. */
function useChange<Input, Output extends Check>(problem: Problem, change: (input: Input) => Promise<Output>) {
  const cache = useQueryClient();
  const queryKey = checkKey(problem);
  return useMutation({
    mutationFn: change,
    onSuccess: async (check) => {
      await cache.cancelQueries({ queryKey });
      cache.setQueryData<Check>(queryKey, check);
    },
    // It may have been stored even so, or another tab may have moved the check on.
    onError: () => void cache.invalidateQueries({ queryKey }),
  });
}

export function useStartCheck(problem: Problem) {
  return useChange<void, Check>(problem, () =>
    answer(api.POST("/api/v1/problems/{id}/check", path(problem))),
  );
}

export function useAnswerQuestion(problem: Problem) {
  return useChange(problem, (body: Answer) =>
    answer(api.POST("/api/v1/problems/{id}/check/answers", { ...path(problem), body })),
  );
}

export function useAnswerTransfer(problem: Problem) {
  return useChange(problem, (text: string) =>
    answer(api.POST("/api/v1/problems/{id}/check/transfer/answers", { ...path(problem), body: { text } })),
  );
}

export function useSkipTransfer(problem: Problem) {
  return useChange<void, Check>(problem, () =>
    answer(api.POST("/api/v1/problems/{id}/check/transfer/skip", path(problem))),
  );
}

export function useOpenTransfer(problem: Problem) {
  const cache = useQueryClient();
  const navigate = useNavigate();
  return useMutation({
    mutationFn: () => answer(api.POST("/api/v1/problems/{id}/check/transfer/problem", path(problem))),
    onSuccess: (opened) => {
      cache.setQueryData(problemKey(opened.id), opened);
      navigate(`/problems/${opened.id}`);
    },
  });
}
