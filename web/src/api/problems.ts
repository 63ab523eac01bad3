import {
  type InfiniteData,
  useInfiniteQuery,
  useMutation,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import { attempt, type Entry } from "./attempt";
import { answer, api, isGone } from "./client";
import { ensureAccount, isSignedIn } from "./session";
import type { ProblemList } from "./types";

const listKey = ["problems"];
const pageSize = 20;

export const problemKey = (id: string) => ["problem", id];

export function getProblem(id: string) {
  return answer(api.GET("/api/v1/problems/{id}", { params: { path: { id } } }));
}

export function useProblem(id: string) {
  return useQuery({ queryKey: problemKey(id), queryFn: () => getProblem(id), staleTime: 2_000 });
}

export function useProblems() {
  return useInfiniteQuery({
    queryKey: listKey,
    queryFn: ({ pageParam }) => listProblems(pageParam),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next_cursor || undefined,
    // Every turn reorders the list, so a kept copy would shift under the learner's finger.
    gcTime: 0,
  });
}

async function listProblems(cursor: string | undefined): Promise<ProblemList> {
  if (!(await isSignedIn())) return { problems: [] };
  return answer(api.GET("/api/v1/problems", { params: { query: { cursor, limit: pageSize } } }));
}

export function useCreateProblem() {
  const cache = useQueryClient();
  return useMutation({
    mutationFn: async (entry: string | Entry) => {
      await ensureAccount();
      const body = typeof entry === "string" ? { text: entry } : entry;
      const { headers, arrived, failed } = attempt("problems", JSON.stringify(body));
      const problem = await answer(api.POST("/api/v1/problems", { body, headers })).catch(failed);
      arrived();
      return problem;
    },
    onSuccess: (problem) => cache.setQueryData(problemKey(problem.id), problem),
  });
}

export function useDeleteProblem(id: string) {
  const cache = useQueryClient();
  return useMutation({
    mutationFn: () =>
      answer(api.DELETE("/api/v1/problems/{id}", { params: { path: { id } } })).catch((error) => {
        if (!isGone(error)) throw error;
      }),
    onSuccess: () => {
      cache.removeQueries({ queryKey: problemKey(id) });
      cache.setQueryData<InfiniteData<ProblemList>>(
        listKey,
        (list) => list && { ...list, pages: list.pages.map((page) => without(page, id)) },
      );
    },
  });
}

function without(page: ProblemList, id: string): ProblemList {
  return { ...page, problems: page.problems.filter((problem) => problem.id !== id) };
}
