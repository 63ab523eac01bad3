import { keepPreviousData, useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { answer } from "./client";
import { queryClient } from "./queryClient";

type Request<Data> = Parameters<typeof answer<Data>>[0];

export const byId = (id: string) => ({ params: { path: { id } } });

export function useRead<Data>(key: unknown[], request: () => Request<Data>) {
  return useQuery({ queryKey: key, queryFn: () => answer(request()), placeholderData: keepPreviousData });
}

export function usePages<Page extends { next_cursor?: string }>(
  key: unknown[],
  request: (cursor?: string) => Request<Page>,
  refetchInterval?: number,
) {
  return useInfiniteQuery({
    queryKey: key,
    queryFn: ({ pageParam }) => answer(request(pageParam)),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next_cursor || undefined,
    refetchInterval,
  });
}

/** Makes a change, and then reads again whatever is on the screen. */
export async function change<Data>(request: Request<Data>): Promise<Data> {
  const data = await answer(request);
  await queryClient.invalidateQueries({
    predicate: ({ queryKey }) => queryKey[0] !== "similar" && queryKey[0] !== "skills",
  });
  return data;
}
