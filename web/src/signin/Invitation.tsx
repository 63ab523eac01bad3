import { useState } from "react";
import { Link } from "react-router";
import { answer, api } from "../api/client";
import { useRead } from "../api/queries";
import { teaches, useStatus } from "../api/session";
import { Action } from "../ui/form/Action";
import { Loaded } from "../ui/Loaded";
import { Buttons, Section, Sheet } from "../ui/Sheet";
import { arrive, linkToken } from "./arrive";
import { SignUpForm } from "./SignUp";

const offers = {
  owner: {
    title: "Become this Meno’s owner",
    lead: "The owner sets up classes or a family, invites teachers and connects an AI model.",
  },
  teacher: {
    title: "You are invited to teach",
    lead: "As a teacher or parent, you see who is stuck and can help them.",
  },
};

export function Invitation() {
  const [token] = useState(linkToken);
  const query = useRead(["invitation", token], () =>
    api.POST("/api/v1/auth/invitation", { body: { token } }),
  );
  const account = useStatus()?.account;
  const offer = query.data && offers[query.data.role];

  const accept = async () => {
    await answer(api.POST("/api/v1/me/role", { body: { token } }));
    await arrive();
  };

  return (
    <Sheet
      title={offer?.title ?? "Invitation"}
      narrow
      lead={offer && `${offer.lead}${account?.role === "guest" ? " You keep what you did as a guest." : ""}`}
    >
      <Loaded query={{ ...query, refetch: undefined }}>
        {() =>
          account && account.role !== "guest" ? (
            <>
              <Buttons>
                <Action className="button-primary" run={accept}>
                  Accept as {account.name || "this account"}
                </Action>
              </Buttons>
              <Section title="Or with a new account">
                <SignUpForm invitation={token} />
              </Section>
            </>
          ) : (
            <>
              <SignUpForm invitation={token} />
              <Link to={`/sign-in?next=${encodeURIComponent(`/invitation#${token}`)}`} className="link">
                I have an account already
              </Link>
            </>
          )
        }
      </Loaded>
      {query.error && (
        <Link
          to={teaches(account) ? "/classes" : "/sign-in"}
          className="button button-primary justify-self-start"
        >
          {teaches(account) ? "See your classes" : "Sign in to your account"}
        </Link>
      )}
    </Sheet>
  );
}
