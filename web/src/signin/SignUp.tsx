import { Link } from "react-router";
import { answer, api } from "../api/client";
import { useStatus } from "../api/session";
import { Field } from "../ui/form/Field";
import { Form, type Values } from "../ui/form/Form";
import { Sheet } from "../ui/Sheet";
import { arrive } from "./arrive";
import { OtherWays } from "./Providers";
import { useShared } from "./Shared";

export function NewPassword({ label = "Password", required = true }) {
  return (
    <Field
      name="password"
      label={label}
      help="At least 8 characters. A few words make a good one."
      type="password"
      autoComplete="new-password"
      minLength={8}
      required={required}
    />
  );
}

export function SignUpForm({ invitation }: { invitation?: string }) {
  const { shared, box } = useShared(false);
  const send = async (value: Values) => {
    const body = {
      name: value("name"),
      email: value("email"),
      password: value("password"),
      invitation,
      shared,
    };
    await answer(api.POST("/api/v1/auth/sign-up", { body }));
    await arrive();
  };
  return (
    <div className="grid grid-cols-1 gap-3">
      <Form action="Make my account" send={send}>
        <Field name="name" label="Your name" autoComplete="name" maxLength={80} required />
        <Field name="email" label="Email address" type="email" autoComplete="username" required />
        <NewPassword />
        {box}
      </Form>
      <OtherWays entry={{ invitation, shared }} />
    </div>
  );
}

export function SignUp() {
  const status = useStatus();
  const lead =
    status?.account?.role === "guest"
      ? "You keep everything that you did as a guest."
      : "An account lets you carry on from any device.";
  return (
    <Sheet title="Make an account" narrow lead={lead}>
      {status?.ways.sign_up === false ? (
        <p>This Meno makes accounts only by invitation, or with a class’s code.</p>
      ) : (
        <SignUpForm />
      )}
      <p className="text-pencil">
        No email address?{" "}
        <Link to="/join" className="link">
          Use your class’s code
        </Link>
        . Teachers are invited by Meno’s owner.
      </p>
    </Sheet>
  );
}
