import { useState } from "react";
import { Link, useLocation } from "react-router";
import { answer, api } from "../api/client";
import { useStatus } from "../api/session";
import { Confirm } from "../ui/Confirm";
import { Action } from "../ui/form/Action";
import { Field } from "../ui/form/Field";
import { Form, type Values } from "../ui/form/Form";
import { Buttons, Section, Sheet } from "../ui/Sheet";
import { arrive } from "./arrive";
import { CodeForm, signInByCode } from "./Join";
import { OtherWays } from "./Providers";
import { keepProfiles, profiles } from "./profiles";
import { useShared } from "./Shared";

export function SignIn() {
  const status = useStatus();
  const { search } = useLocation();
  const { shared, box } = useShared(false);

  const send = async (value: Values) => {
    await answer(
      api.POST("/api/v1/auth/password", {
        body: { email: value("email"), password: value("password"), shared },
      }),
    );
    await arrive();
  };

  return (
    <Sheet
      title="Sign in"
      narrow
      lead={
        status?.account?.role === "guest" &&
        "What you did as a guest stays behind when you sign in. To keep it, make an account, or join with a class’s code."
      }
    >
      <Children />
      <Section title="With a code">
        <CodeForm />
      </Section>
      <Section title="With an account">
        <Form
          action="Sign in"
          send={send}
          beside={
            <Link to="/forgot" className="link px-2">
              I forgot my password
            </Link>
          }
        >
          <Field name="email" label="Email address" type="email" autoComplete="username" required />
          <Field name="password" label="Password" type="password" autoComplete="current-password" required />
          {box}
        </Form>
        <OtherWays entry={{ shared }} />
      </Section>
      {status && (status.ways.sign_up || status.ways.guest) && (
        <Section title="New here?">
          <Buttons>
            {status.ways.sign_up && (
              <Link to={`/sign-up${search}`} className="button">
                Make an account
              </Link>
            )}
            {status.ways.guest && (
              <Link to="/" className="button">
                Carry on as a guest
              </Link>
            )}
          </Buttons>
          {status.ways.guest && (
            <Link to="/connect" className="link min-h-8 justify-self-start text-sm">
              Connect an assistant as a guest
            </Link>
          )}
        </Section>
      )}
    </Sheet>
  );
}

function Children() {
  const [children, setChildren] = useState(profiles);
  const [asking, setAsking] = useState(false);
  const forget = async () => {
    keepProfiles([]);
    setChildren([]);
  };
  if (children.length === 0) return null;
  return (
    <Section title="Who is learning?">
      <Buttons>
        {children.map(({ name, code }) => (
          <Action
            key={code}
            className="min-h-20 min-w-32 font-serif text-2xl"
            run={() => signInByCode(code, true)}
          >
            {name}
          </Action>
        ))}
      </Buttons>
      <button
        type="button"
        className="link min-h-8 justify-self-start text-sm"
        onClick={() => setAsking(true)}
      >
        Take these names off this device
      </button>
      {asking && (
        <Confirm
          title="Take these names off?"
          action="Take them off"
          run={forget}
          onClose={() => setAsking(false)}
        >
          <p className="text-pencil">
            Everyone’s work is kept, but a parent must sign in to put the names back.
          </p>
        </Confirm>
      )}
    </Section>
  );
}
