import { useMutation } from "@tanstack/react-query";
import { useEffect } from "react";
import { useLocation } from "react-router";
import { Failure } from "../../ui/Failure";
import { Action } from "../../ui/form/Action";
import { counted } from "../../ui/plural";
import { Buttons } from "../../ui/Sheet";
import { moment } from "../../ui/time";
import type { Progress } from "../api";

type Props = { what: string; progress: Progress; make: (byModel: boolean) => Promise<unknown> };

/** Makes a summary or a deck, and says first what a model would cost. */
export function Maker({ what, progress, make }: Props) {
  const { status, calls, calls_done: done, note, paused_until: until } = progress;
  const { mutate, error, isIdle } = useMutation({ mutationFn: make });
  // An offer that was taken up needs no second press, unless there is a cost to agree to.
  const offered = useLocation().state === "make" && status === "none" && calls === 0 && isIdle;
  useEffect(() => {
    if (offered) mutate(false);
  }, [offered, mutate]);

  const first = status === "none";
  const ask = {
    title: `Replace ${what}?`,
    text: "What is here now goes at once, whatever an AI model wrote included. Cards that you added, changed or reviewed stay.",
    action: "Replace",
  };
  const button = (name: string, byModel: boolean, primary: boolean) => (
    <Action
      className={primary ? "button-primary" : ""}
      ask={first ? undefined : ask}
      run={() => make(byModel)}
    >
      {name}
    </Action>
  );
  return (
    <div className="grid gap-3 print:hidden">
      <div role="status" className="text-pencil empty:hidden">
        {status === "working" && (
          <label>
            The AI model has done {done} of {counted(calls, "part")}. You can leave and come back.
            <progress max={calls} value={done} />
          </label>
        )}
        {note && `${note} ${until ? `It will carry on at ${moment(until)}.` : ""}`}
      </div>
      <Buttons>
        {status !== "working" &&
          calls > 0 &&
          button(`Make ${first ? what : "again"} with the AI model (${counted(calls, "call")})`, true, first)}
        {status === "working"
          ? button("Stop, and use the built-in one", false, false)
          : button(
              `Make ${first ? what : "again"}${calls > 0 ? " without it" : ""}`,
              false,
              first && calls === 0,
            )}
      </Buttons>
      {error && <Failure message={error.message} />}
    </div>
  );
}
