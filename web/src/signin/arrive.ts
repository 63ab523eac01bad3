import { answer, api } from "../api/client";
import { wake } from "../api/presence";
import { changePerson, teaches } from "../api/session";

/** What any way in is sent with. */
export type Entry = { shared?: boolean; invitation?: string; link?: boolean };

/** The page that somebody was going to. An address on another site is not followed. */
export function nextPage(): string | undefined {
  const next = new URLSearchParams(location.search).get("next");
  if (!next?.startsWith("/")) return undefined;
  const address = URL.canParse(next, location.origin) ? new URL(next, location.origin) : undefined;
  return address?.origin === location.origin ? address.href : undefined;
}

/** Goes on from a sign-in that has worked. */
export async function arrive(next = nextPage()): Promise<never> {
  wake();
  const { account } = await answer(api.GET("/api/v1/status"));
  const front = teaches(account) ? "/classes" : "/";
  return changePerson(next && next !== `${location.origin}/` ? next : front);
}

/** The secret of a link, which is after its #. */
export const linkToken = () => location.hash.slice(1);
