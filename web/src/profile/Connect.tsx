import { Link } from "react-router";
import { useStatus } from "../api/session";
import { AsSomebody } from "../shell/AsSomebody";
import { Sheet } from "../ui/Sheet";
import { AccessTokens } from "./AccessTokens";

const title = "Your assistant";

/** The profile's access tokens, at an address that a first-time visitor can open. */
export function Connect() {
  const isGuest = useStatus()?.account?.role === "guest";
  return (
    <AsSomebody title={title}>
      <Sheet title={title}>
        {isGuest && (
          <p>
            You are a guest, so your assistant’s work will show only in this browser. If you have an account,{" "}
            <Link to="/sign-in?next=/connect" className="link">
              sign in first
            </Link>
            .
          </p>
        )}
        <AccessTokens />
      </Sheet>
    </AsSomebody>
  );
}
