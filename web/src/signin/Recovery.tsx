import { Link } from "react-router";
import { answer, api } from "../api/client";
import { change } from "../api/queries";
import { isSharedDevice, useStatus } from "../api/session";
import { Action } from "../ui/form/Action";
import { Field } from "../ui/form/Field";
import { Form, type Values } from "../ui/form/Form";
import { Sheet } from "../ui/Sheet";
import { arrive, linkToken } from "./arrive";
import { NewPassword } from "./SignUp";

export function Forgot() {
  const ways = useStatus()?.ways;
  const send = (value: Values) =>
    answer(api.POST("/api/v1/auth/reset-requests", { body: { email: value("email") } }));
  return (
    <Sheet
      title="Get back in"
      narrow
      lead="If your class gave you your account, ask your teacher for a new card."
    >
      {ways?.mail && (
        <Form
          action="Send me a link"
          send={send}
          done="If that address has an account, a link is on its way."
        >
          <Field name="email" label="Email address" type="email" autoComplete="username" required />
        </Form>
      )}
      {ways?.mail === false && (
        <p>
          This Meno sends no email. The grown-up who runs it can make you a link with{" "}
          <code>meno account reset</code>, or one for themselves with <code>meno owner reset</code>.
        </p>
      )}
      <Link to="/sign-in" className="link justify-self-start">
        Back to signing in
      </Link>
    </Sheet>
  );
}

export function Reset() {
  const send = async (value: Values) => {
    await answer(
      api.POST("/api/v1/auth/reset", {
        body: { token: linkToken(), password: value("password"), shared: isSharedDevice() },
      }),
    );
    await arrive();
  };
  return (
    <Sheet
      title="Choose a new password"
      narrow
      lead="Every other way in to your account will end. You can add them again from your profile."
    >
      <Form action="Save it and sign in" send={send}>
        <NewPassword label="New password" />
      </Form>
      <Link to="/forgot" className="link justify-self-start">
        Ask for a new link
      </Link>
    </Sheet>
  );
}

export function SendLinkAgain() {
  return (
    <Action done="Sent." run={() => answer(api.POST("/api/v1/me/verification-requests"))}>
      Send the link again
    </Action>
  );
}

export function Verify() {
  const status = useStatus();
  const account = status?.account;
  const send = () => change(api.POST("/api/v1/me/verification", { body: { token: linkToken() } }));

  if (account?.email_verified) {
    return (
      <Sheet title="Your address is confirmed" lead={account.email}>
        <Link to="/" className="button button-primary justify-self-start">
          Carry on
        </Link>
      </Sheet>
    );
  }
  return (
    <Sheet title="Confirm your email address" narrow lead={account?.email}>
      {account?.email && <Form action="This address is mine" send={send} beside={<SendLinkAgain />} />}
      {status && !account?.email && (
        <Link
          to={`/sign-in?next=${encodeURIComponent(`/verify#${linkToken()}`)}`}
          className="button button-primary justify-self-start"
        >
          Sign in first
        </Link>
      )}
    </Sheet>
  );
}
