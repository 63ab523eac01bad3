import { useMutation, useQuery } from "@tanstack/react-query";
import { NavLink } from "react-router";
import { answer, api } from "../api/client";
import { type Account, signOut, teaches, useStatus } from "../api/session";
import { Idleness } from "./Idleness";

const link =
  "flex min-h-9 items-center px-2 -outline-offset-2 hover:text-accent aria-[current]:underline underline-offset-4";

/** Where others may pick the device up, it must always be plain whose turn it is. */
export function isPinned(account?: Account): boolean {
  return account !== undefined && !teaches(account) && (account.shared || account.classes.length > 0);
}

/** Who is signed in, and the places that are theirs alone. */
export function AccountBar() {
  const status = useStatus();
  const account = status?.account;
  const leaving = useMutation({ mutationFn: signOut });
  const isMember = account && account.role !== "guest";

  return (
    <nav
      aria-label="Account"
      className={`z-30 flex min-h-9 items-center justify-end whitespace-nowrap bg-shade px-1 font-medium text-pencil text-sm sm:px-6 print:hidden ${isPinned(account) ? "sticky top-0" : "flex-wrap"}`}
    >
      <a href="#main" className="button fixed top-2 left-2 z-30 not-focus:-translate-y-24">
        Skip to the page
      </a>
      {account && teaches(account) && <TeachersPlaces account={account} />}
      {status && !isMember && (
        <NavLink to="/join" className={link}>
          I have a code
        </NavLink>
      )}
      {account && (
        <NavLink
          to="/profile"
          title="Your profile"
          className={`${link} min-w-0 text-ink ${teaches(account) ? "max-sm:grow max-sm:basis-12 max-sm:justify-end" : ""}`}
        >
          <span className="max-w-56 truncate">{account.name || (isMember ? "Your profile" : "Guest")}</span>
        </NavLink>
      )}
      {status && !isMember && !isPinned(account) && (
        <NavLink to="/sign-in" className={link}>
          Sign in
        </NavLink>
      )}
      {(isMember || isPinned(account)) && (
        <button type="button" className={`${link} text-accent`} onClick={() => leaving.mutate()}>
          {leaving.isError && <span role="alert">That failed.&nbsp;</span>}
          {isPinned(account) ? "Switch learner" : "Sign out"}
        </button>
      )}
      {status && <Idleness shared={account?.shared ?? false} />}
    </nav>
  );
}

function TeachersPlaces({ account }: { account: Account }) {
  const { data } = useQuery({
    queryKey: ["alerts", "any"],
    queryFn: () => answer(api.GET("/api/v1/alerts", { params: { query: { limit: 10 } } })),
    refetchInterval: 15_000,
  });
  const open = data?.alerts.length ?? 0;
  const atHome = account.classes.length > 0 && account.classes.every(({ kind }) => kind === "home");
  return (
    <div className="mr-auto flex">
      <NavLink to="/classes" className={link}>
        {atHome ? "Family" : "Classes"}
      </NavLink>
      <NavLink to="/alerts" className={link}>
        Alerts
        {open > 0 && (
          <span className="ml-1 rounded-full bg-wrong px-1.5 font-bold text-on-accent">
            {open > 9 ? "9+" : open}
          </span>
        )}
      </NavLink>
      {account.role === "owner" && (
        <NavLink to="/settings" className={link}>
          Settings
        </NavLink>
      )}
    </div>
  );
}
