import { useQuery } from "@tanstack/react-query";
import { answer, api } from "../api/client";
import { byId } from "../api/queries";
import type { Schemas } from "../api/types";

export type Book = Schemas["LibraryDocument"];
export type Spine = Schemas["LibrarySpine"];
export type BookSection = Schemas["LibrarySection"];
export type Progress = Pick<Schemas["Deck"], "status" | "calls" | "calls_done" | "note" | "paused_until">;

type Request<Data> = Parameters<typeof answer<Data>>[0];

/** Reads something that is made in the background, again and again until it is done. */
export function useMade<Data extends { paused_until?: string }>(
  key: unknown[],
  request: () => Request<Data>,
  isBusy: (data: Data) => boolean,
  pause: (data: Data) => number = () => 600,
) {
  return useQuery({
    queryKey: key,
    queryFn: () => answer(request()),
    refetchInterval: ({ state: { data } }) =>
      data !== undefined && isBusy(data) && (data.paused_until ? 30_000 : pause(data)),
  });
}

export function useBook(id: string) {
  return useMade(
    ["document", id],
    () => api.GET("/api/v1/documents/{id}", byId(id)),
    (book) => book.status === "processing" || book.scanning,
  );
}

export type Flat = Omit<BookSection, "children"> & { depth: number };

/** An outline in reading order. */
export function flatten(sections: BookSection[], depth = 0): Flat[] {
  return sections.flatMap(({ children, ...section }) => [
    { ...section, depth },
    ...flatten(children, depth + 1),
  ]);
}

/** Writes 1, 2, 3, 7 as "1-3, 7". */
export function ranges(pages: number[]): string {
  const all = new Set(pages);
  const end = (page: number) => {
    let last = page;
    while (all.has(last + 1)) last++;
    return last === page ? "" : `-${last}`;
  };
  return pages
    .filter((page) => !all.has(page - 1))
    .map((page) => page + end(page))
    .join(", ");
}

export const bookAt = (id: string) => `/study/documents/${id}`;
export const pageAt = (id: string, page: number) => `${bookAt(id)}/pages/${page}`;

export const sources = {
  built_in: "Built in, with no AI model",
  model: "Written by an AI model",
  assistant: "Written by your assistant",
  learner: "Your own",
};
