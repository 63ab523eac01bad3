import { useQuery } from "@tanstack/react-query";
import { answer, api } from "./client";
import { keepOnDevice, onDevice } from "./deviceStore";
import { wake } from "./presence";
import { queryClient } from "./queryClient";
import { forgetAll } from "./tabStore";
import type { Schemas } from "./types";

export type Account = Schemas["Profile"];

const getStatus = () => answer(api.GET("/api/v1/status"));

export function useStatusQuery() {
  return useQuery({ queryKey: ["status"], queryFn: getStatus, staleTime: 60_000 });
}

/** Who is here, and what this install offers: its ways in, its model and its limits. */
export const useStatus = () => useStatusQuery().data;

export const isSharedDevice = () => onDevice("shared") === "yes";

export const teaches = (account?: Pick<Account, "role">) =>
  account?.role === "teacher" || account?.role === "owner";

/** The class whose teacher sees this learner's work, if there is one. */
export function useOwnClass() {
  const account = useStatus()?.account;
  return account?.role === "learner" ? account.classes[0] : undefined;
}

/** Loads the app anew for whoever is now signed in, here and in every other tab, so that nothing of the last person stays. */
export function changePerson(address: string): Promise<never> {
  forgetAll();
  keepOnDevice("person", String(Date.now()));
  location.replace(address);
  return new Promise(() => {}); // so that a form stays busy until the page has gone
}

export async function signOut(): Promise<never> {
  await answer(api.POST("/api/v1/auth/sign-out"));
  return changePerson("/sign-in");
}

/** Keeps this tab from showing somebody who has left, whether they left in another tab or by the Back button. */
export function followPerson(): void {
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  addEventListener("storage", (event) => {
    if (event.key !== "meno.person") return;
    forgetAll();
    location.reload();
  });
}

/** Asks afresh, because another tab may have signed in, or the account may have expired. */
export async function isSignedIn(): Promise<boolean> {
  return (await getStatus()).signed_in;
}

/** Makes a guest account, unless this browser has an account already. */
export async function ensureAccount(): Promise<void> {
  if (await isSignedIn()) return;
  await answer(api.POST("/api/v1/auth/guest", { body: { shared: isSharedDevice() } }));
  wake();
  void queryClient.invalidateQueries({ queryKey: ["status"] });
}
