import { useEffect, useState } from "react";
import { Link, useLocation, useNavigate } from "react-router";
import { answer, api } from "../api/client";
import { wake } from "../api/presence";
import { useRead } from "../api/queries";
import { changePerson, teaches, useStatus } from "../api/session";
import type { Schemas } from "../api/types";
import { Card } from "../ui/Card";
import { Action } from "../ui/form/Action";
import { Check, Field } from "../ui/form/Field";
import { Form, type Values } from "../ui/form/Form";
import { Buttons, Sheet } from "../ui/Sheet";
import { arrive } from "./arrive";
import { useShared } from "./Shared";

/** A class's code has six characters, and a learner's own has nine. */
const isClassCode = (code: string) => code.replace(/[^\p{L}\p{N}]/gu, "").length <= 6;

export async function signInByCode(code: string, shared: boolean): Promise<never> {
  await answer(api.POST("/api/v1/auth/code", { body: { code, shared } }));
  return arrive();
}

/** One box for either kind of code. */
export function CodeForm({ given = "" }) {
  const navigate = useNavigate();
  const { shared, box } = useShared(true);
  const [code, setCode] = useState(given);
  const isGuest = useStatus()?.account?.role === "guest";

  const send = async () => {
    if (!isClassCode(code)) await signInByCode(code, shared);
    await answer(api.POST("/api/v1/auth/class", { body: { code } }));
    navigate(`/join#${code.replace(/[^a-z0-9]/gi, "")}`);
  };

  return (
    <Form action="Go" send={send}>
      <Field
        label="Your code"
        help="The one on your own card, or the one for your class."
        value={code}
        onChange={({ target }) => setCode(target.value)}
        className="font-bold text-2xl uppercase tracking-widest"
        autoCapitalize="characters"
        autoComplete="off"
        autoCorrect="off"
        spellCheck={false}
        maxLength={40}
        required
      />
      {!isClassCode(code) && isGuest && (
        <p className="rounded-xl bg-gold-wash p-3">
          Your card opens your own account. What was done here as a guest does not come with you.
        </p>
      )}
      {!isClassCode(code) && box}
    </Form>
  );
}

/** Where a card's or a poster's QR code leads. */
export function Join() {
  const code = useLocation().hash.slice(1);
  useEffect(() => {
    // A learner's own code must not stay in a shared tablet's history.
    if (!isClassCode(code)) history.replaceState(history.state, "", "/join");
  }, [code]);
  if (code && isClassCode(code)) return <JoinClass code={code} />;
  return (
    <Sheet title={code ? "Welcome back" : "Type your code"} narrow>
      <CodeForm given={code} />
    </Sheet>
  );
}

/** The form that had the focus has gone, and a screen reader should read the code next. */
const show = (card: HTMLElement | null) => card?.focus({ preventScroll: true });

function JoinClass({ code }: { code: string }) {
  const found = useRead(["class code", code], () => api.POST("/api/v1/auth/class", { body: { code } }));
  const account = useStatus()?.account;
  const { shared, box } = useShared(true);
  const [card, setCard] = useState<Schemas["ClassCard"]>();
  const isGuest = account?.role === "guest";
  const isLearner = account?.role === "learner";

  const send = async (value: Values) => {
    if (isGuest && value("mine") !== "on") await answer(api.POST("/api/v1/auth/sign-out"));
    const joined = await answer(
      api.POST("/api/v1/auth/join", { body: { code, name: value("name"), shared } }),
    );
    wake();
    if (joined.card) setCard(joined.card);
    else await arrive();
  };

  const leaveForLearner = async () => {
    await answer(api.POST("/api/v1/auth/sign-out"));
    // An address that differs by more than its # is loaded afresh.
    await changePerson(`/join${location.search ? "" : "?anew"}#${code}`);
  };

  if (card) {
    return (
      <Sheet
        title="This is your own code"
        narrow
        lead="Write it down, and don’t share it. It gets you back in on any device. Your teacher can give you a new one."
      >
        <div ref={show} tabIndex={-1} className="outline-none">
          <Card card={card} />
        </div>
        <Buttons>
          <Action className="button-primary" run={() => arrive()}>
            I have written it down
          </Action>
        </Buttons>
      </Sheet>
    );
  }
  if (!found.data) {
    return (
      <Sheet title="Join a class" narrow lead={found.error?.message}>
        {found.error && <CodeForm />}
      </Sheet>
    );
  }
  if (teaches(account)) {
    return (
      <Sheet
        title={`Join ${found.data.name}`}
        narrow
        lead="This page is for learners, and you are signed in as a teacher or parent."
      >
        <Buttons>
          <Action className="button-primary" run={leaveForLearner}>
            Sign out, so that a learner can join
          </Action>
          <Link to="/classes" className="button">
            See your classes
          </Link>
        </Buttons>
      </Sheet>
    );
  }
  const adult = found.data.kind === "home" ? "parent" : "teacher";
  return (
    <Sheet
      title={`Join ${found.data.name}`}
      narrow
      lead={`Your ${adult} will be able to read your work in Meno, including what you have done so far.`}
    >
      <Form action={isLearner && account.name ? `Join as ${account.name}` : "Join"} send={send}>
        {isLearner && account.name ? (
          <p>Is that not you? Switch learner first.</p>
        ) : (
          <Field name="name" label="Your name" autoComplete="off" maxLength={80} required />
        )}
        {isGuest && (
          <Check
            name="mine"
            label="The guest’s work on this device is mine"
            help="If it is somebody else’s, untick this and start afresh."
            defaultChecked
          />
        )}
        {!isLearner && box}
      </Form>
      {!isLearner && (
        <Link to="/join" className="link justify-self-start">
          I have my own code already
        </Link>
      )}
    </Sheet>
  );
}
