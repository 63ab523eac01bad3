import { useMutation, useQueryClient } from "@tanstack/react-query";
import { answer, api } from "./client";
import { problemKey } from "./problems";
import { ensureAccount } from "./session";

/** Starts a problem with a teacher's key. It makes no attempt record, which would leave the key in the tab. */
export function useSetProblem() {
  const cache = useQueryClient();
  return useMutation({
    mutationFn: async (body: { text: string; answer: string; steps: string }) => {
      await ensureAccount();
      return answer(api.POST("/api/v1/problems", { body }));
    },
    onSuccess: (problem) => cache.setQueryData(problemKey(problem.id), problem),
    gcTime: 0,
  });
}
