import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useNavigate } from "react-router";
import { attempt } from "./attempt";
import { answer, api } from "./client";
import { problemKey } from "./problems";
import { ensureAccount } from "./session";
import type { Difficulty, Problem } from "./types";

export function useSkills() {
  return useQuery({
    queryKey: ["skills"],
    queryFn: () => answer(api.GET("/api/v1/skills")),
    staleTime: Number.POSITIVE_INFINITY,
  });
}

/** A solved problem may have a fuller picture than an open one. */
export function usePicture({ id, text, status }: Problem) {
  return useQuery({
    queryKey: ["picture", id, text, status === "solved"],
    queryFn: () => answer(api.GET("/api/v1/problems/{id}/picture", { params: { path: { id } } })),
    enabled: status !== "unsupported",
    staleTime: Number.POSITIVE_INFINITY,
  });
}

type Headers = ReturnType<typeof attempt>["headers"];

/** Has the server make a problem, and goes to it. */
function useNewProblem<Choice>(target: string, make: (choice: Choice, headers: Headers) => Promise<Problem>) {
  const cache = useQueryClient();
  const navigate = useNavigate();
  return useMutation({
    mutationFn: async (choice: Choice) => {
      await ensureAccount();
      const { headers, arrived, failed } = attempt("practice", `${target} ${choice}`);
      const problem = await make(choice, headers).catch(failed);
      arrived();
      return problem;
    },
    onSuccess: (problem) => {
      cache.setQueryData(problemKey(problem.id), problem);
      navigate(`/problems/${problem.id}`);
    },
  });
}

export function usePractiseSkill(id: string) {
  return useNewProblem(id, (difficulty: Difficulty, headers) =>
    answer(
      api.POST("/api/v1/skills/{id}/problems", { params: { path: { id } }, body: { difficulty }, headers }),
    ),
  );
}

export function useAnotherLikeThis() {
  return useNewProblem("another", (id: string, headers) =>
    answer(api.POST("/api/v1/problems/{id}/another", { params: { path: { id } }, headers })),
  );
}
