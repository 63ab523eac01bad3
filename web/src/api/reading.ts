import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { answer, api } from "./client";

const pauseMs = 120;

/**
 * The engine's reading of what is being typed. The last reading stays until the next is ready,
 * and one that fails is simply absent.
 */
export function useReading(text: string) {
  const settled = useSettled(text.trim());
  const { data } = useQuery({
    queryKey: ["reading", settled],
    queryFn: ({ signal }) => (settled ? read(settled, signal) : null),
    placeholderData: keepPreviousData,
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 30_000,
    retry: false,
  });
  return (text.trim() && data) || undefined;
}

async function read(text: string, signal: AbortSignal) {
  return { text, ...(await answer(api.POST("/api/v1/maths/read", { body: { text }, signal }))) };
}

/** Follows `text` once typing pauses, or at once when it is cleared. */
function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), text ? pauseMs : 0);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}
