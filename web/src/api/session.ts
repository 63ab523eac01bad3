import { useQuery } from "@tanstack/react-query";
import { answer, api } from "./client";

const getStatus = () => answer(api.GET("/api/v1/status"));

/** What this install offers: whether it has a model, and its limits. */
export function useStatus() {
  return useQuery({ queryKey: ["status"], queryFn: getStatus, staleTime: 60_000 }).data;
}

/** Asks afresh, because another tab may have signed in, or the account may have expired. */
export async function isSignedIn(): Promise<boolean> {
  return (await getStatus()).signed_in;
}

/** Makes a guest account, unless this browser has an account already. */
export async function ensureAccount(): Promise<void> {
  if (!(await isSignedIn())) await answer(api.POST("/api/v1/auth/guest"));
}
