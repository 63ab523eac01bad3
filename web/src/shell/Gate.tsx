import { Link, Navigate, Outlet, useLocation } from "react-router";
import { teaches, useStatusQuery } from "../api/session";
import { Notice } from "../ui/Notice";
import { Waiting } from "../ui/Waiting";

/** Sends somebody to sign in before screens that the server would refuse them. A guest's way in is made as it is needed. */
export function Gate({ needs }: { needs: "way in" | "account" | "teacher" | "owner" }) {
  const { data: status, error, refetch } = useStatusQuery();
  const { pathname, search } = useLocation();
  const account = status?.account;
  const signIn = `/sign-in?next=${encodeURIComponent(pathname + search)}`;

  if (needs === "way in" && (!status || account || status.ways.guest)) return <Outlet />;
  if (!status && error) {
    return (
      <Notice icon="alert" title="This page could not be opened" text={error.message}>
        <button type="button" className="button button-primary" onClick={() => refetch()}>
          Try again
        </button>
      </Notice>
    );
  }
  if (!status) return <Waiting>Turning the page…</Waiting>;
  if (!account) return <Navigate to={signIn} replace />;
  if (needs === "account" || (needs === "teacher" ? teaches(account) : account.role === "owner"))
    return <Outlet />;
  return (
    <Notice
      icon="query"
      title={needs === "owner" ? "This page is for Meno’s owner" : "This page is for teachers and parents"}
      text="You are not signed in as one."
    >
      <Link to="/solve" className="button button-primary">
        Solve a problem
      </Link>
      <Link to={signIn} className="button">
        Sign in
      </Link>
    </Notice>
  );
}
