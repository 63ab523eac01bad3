import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { ApiError, answer, api } from "../api/client";
import type { components } from "../api/schema.gen";
import { ensureAccount, useStatus } from "../api/session";

export type Photo = components["schemas"]["Photo"];
export type PhotoKind = Photo["kind"];

/** How often to ask whether a second reading has come. */
export const rereadPollMs = 1_500;

const photoKey = (id: string) => ["photo", id];
const byId = (id: string) => ({ params: { path: { id } } });

export const imageUrl = (id: string) => `/api/v1/photos/${encodeURIComponent(id)}/image`;

/** A photo that is waiting to be confirmed. It is watched while it is being read again. */
export function usePhoto(id: string) {
  return useQuery({
    queryKey: photoKey(id),
    queryFn: () => answer(api.GET("/api/v1/photos/{id}", byId(id))),
    enabled: id !== "",
    staleTime: Number.POSITIVE_INFINITY,
    refetchInterval: ({ state }) => (state.data?.rereading ? rereadPollMs : false),
  });
}

/** Sends a page of a file to be read. Leaving the screen calls it off. */
export function useUpload(kind: PhotoKind, onRead: (photo: Photo) => void) {
  const cache = useQueryClient();
  const limit = useStatus()?.limits.photo_mb ?? Number.POSITIVE_INFINITY;
  const underWay = useRef<AbortController>(undefined);
  useEffect(() => () => underWay.current?.abort(), []);

  return useMutation({
    mutationFn: async ({ file, page }: { file: File; page: number }) => {
      // A browser that is refused in mid-upload may report only a broken connection.
      if (file.size > limit * 2 ** 20) {
        throw new ApiError(413, `That file is over the limit of ${limit} MB. Send a smaller one.`);
      }
      underWay.current = new AbortController();
      const { signal } = underWay.current;
      const form = new FormData();
      form.set("kind", kind);
      form.set("page", String(page));
      form.set("file", file);
      await ensureAccount();
      return answer(
        api.POST("/api/v1/photos", { body: { file: file.name }, bodySerializer: () => form, signal }),
      );
    },
    onSuccess: (photo) => {
      cache.setQueryData(photoKey(photo.id), photo);
      onRead(photo);
    },
  });
}

export function useReadAgain(id: string) {
  const cache = useQueryClient();
  return useMutation({
    mutationFn: () => answer(api.POST("/api/v1/photos/{id}/readings", byId(id))),
    onSuccess: (photo) => cache.setQueryData(photoKey(id), photo),
  });
}

/** If this does not get through, the server sweeps the photo up later. */
export function discardPhoto(id: string): void {
  answer(api.DELETE("/api/v1/photos/{id}", byId(id))).catch(() => undefined);
}
