import { useEffect, useState } from "react";
import { keepOnDevice } from "../api/deviceStore";
import { idleFor, patience, stayAwake } from "../api/presence";
import { changePerson, signOut } from "../api/session";
import { keep, recall } from "../api/tabStore";

const minute = 60_000;

/** Signs a shared device out when it is left alone, after a minute's warning. */
export function Idleness({ shared }: { shared: boolean }) {
  const [warning, setWarning] = useState(false);

  useEffect(() => {
    // The server has ended a shared sign-in while this tab slept, so its drafts are somebody else's.
    if (!shared && recall("shared")) void changePerson("/sign-in");
    if (!shared) return;
    keep("shared", "yes");
    keepOnDevice("shared", "yes");
    const check = () => {
      setWarning(idleFor() > patience - minute);
      if (idleFor() < patience) return;
      stop.abort();
      clearInterval(timer);
      signOut().catch(() => changePerson("/sign-in"));
    };
    const touched = () => {
      stayAwake();
      check();
    };
    const stop = new AbortController();
    const timer = setInterval(check, 2000);
    for (const kind of ["pointerdown", "keydown", "wheel"])
      addEventListener(kind, touched, { signal: stop.signal, capture: true, passive: true });
    check();
    return () => {
      stop.abort();
      clearInterval(timer);
    };
  }, [shared]);

  if (!warning) return null;
  return (
    <p
      role="alert"
      className="card fixed inset-x-4 top-12 mx-auto max-w-md whitespace-normal border-accent text-base text-ink shadow-card"
    >
      Are you still there? Touch the screen or press a key, or Meno will sign you out in a minute.
    </p>
  );
}
