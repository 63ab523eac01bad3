import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "react-router";
import { answer, api } from "../api/client";
import { useStatus } from "../api/session";
import { keep, recall } from "../api/tabStore";
import { Cancel, Opener } from "../ui/Dialog";
import { Action } from "../ui/form/Action";
import { Field } from "../ui/form/Field";
import { Form, type Values } from "../ui/form/Form";
import { Notice } from "../ui/Notice";
import { Buttons } from "../ui/Sheet";
import { Waiting } from "../ui/Waiting";
import { arrive, type Entry, linkToken, nextPage } from "./arrive";

type Journey = Entry & { secret: string; next?: string };

const nextFor = (entry: Entry) => (entry.link ? "/profile" : nextPage());

/** The ways in that the owner has set up, apart from those that are `linked` already. */
export function OtherWays({ entry, linked = [] }: { entry: Entry; linked?: string[] }) {
  const ways = useStatus()?.ways;
  const verb = entry.link ? "Add" : "Continue with";
  const providers = ways?.providers.filter(({ id }) => !linked.includes(id)) ?? [];
  const phone = ways?.phone && !linked.includes("phone");

  const depart = async (provider: string) => {
    const request = api.POST("/api/v1/auth/providers/{provider}/departure", {
      params: { path: { provider } },
      body: { shared: entry.shared },
    });
    const { url, secret } = await answer(request);
    keep("journey", JSON.stringify({ ...entry, secret, next: nextFor(entry) } satisfies Journey));
    location.assign(url);
  };

  if (providers.length === 0 && !phone) return null;
  return (
    <Buttons>
      {providers.map(({ id, name }) => (
        <Action key={id} run={() => depart(id)}>
          {verb} {name}
        </Action>
      ))}
      {phone && (
        <Opener name={`${verb} a phone`} title="Get a code by text">
          {(close) => <Phone entry={entry} close={close} />}
        </Opener>
      )}
    </Buttons>
  );
}

function Phone({ entry, close }: { entry: Entry; close: () => void }) {
  const [phone, setPhone] = useState("");
  const [sent, setSent] = useState(false);

  const text = async (value: Values) => {
    await answer(api.POST("/api/v1/auth/phone-codes", { body: { phone: value("phone") } }));
    setPhone(value("phone"));
    setSent(true);
  };
  const signIn = async (value: Values) => {
    await answer(
      api.POST("/api/v1/auth/phone", { body: { ...entry, phone, code: value("code"), name: value("name") } }),
    );
    await arrive(nextFor(entry));
  };

  return sent ? (
    <Form
      key="code"
      action="Continue"
      send={signIn}
      beside={
        <>
          <Cancel onClick={() => setSent(false)}>Send another</Cancel>
          <Cancel onClick={close} />
        </>
      }
    >
      <Field
        name="code"
        label="The six digits"
        help={`They were sent to ${phone}.`}
        inputMode="numeric"
        autoComplete="one-time-code"
        autoFocus
        required
      />
      {!entry.link && (
        <Field
          name="name"
          label="Your name"
          help="Only if you are new here."
          autoComplete="name"
          maxLength={80}
        />
      )}
    </Form>
  ) : (
    <Form key="number" action="Send the code" send={text} beside={<Cancel onClick={close} />}>
      <Field
        name="phone"
        label="Phone number"
        help="With its country code, such as +44."
        type="tel"
        autoComplete="tel"
        defaultValue={phone}
        autoFocus
        required
      />
    </Form>
  );
}

const recallJourney = (): Journey => JSON.parse(recall("journey") || '{"secret": ""}');

/** Where a journey that failed set out from. */
function wayBack({ link, invitation, next }: Journey) {
  if (link) return { to: "/profile", name: "Back to your profile" };
  if (invitation) return { to: `/invitation#${invitation}`, name: "Back to the invitation" };
  const search = next ? `?next=${encodeURIComponent(next.replace(location.origin, ""))}` : "";
  return { to: `/sign-in${search}`, name: "Back to signing in" };
}

async function finish(): Promise<never> {
  const sent = Object.fromEntries(new URLSearchParams(linkToken()));
  const { provider = "", state = "", code = "", user } = sent;
  const { next, ...journey } = recallJourney();
  if (!code) throw new Error("The sign-in was cancelled, or the other site turned it down.");
  await answer(
    api.POST("/api/v1/auth/providers/{provider}/arrival", {
      params: { path: { provider } },
      body: { ...journey, state, code, user },
    }),
  );
  return arrive(next);
}

/** Where a provider sends the browser back. Its code works once, so this is never tried again. */
export function Return() {
  const { error } = useQuery({
    queryKey: ["return"],
    queryFn: finish,
    retry: false,
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
  });
  if (!error) return <Waiting>Signing you in…</Waiting>;
  const journey = recallJourney();
  const { to, name } = wayBack(journey);
  return (
    <Notice
      icon="alert"
      title={journey.link ? "That was not added" : "That did not sign you in"}
      text={error.message}
    >
      <Link to={to} replace className="button button-primary">
        {name}
      </Link>
    </Notice>
  );
}
