import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Confirm } from "../Confirm";
import { Failure } from "../Failure";

type Props = {
  run: () => Promise<unknown>;
  /** What to ask first, for something that cannot be undone. */
  ask?: { title: string; text: string; action: string; harmless?: boolean };
  done?: string;
  label?: string;
  className?: string;
  children: ReactNode;
};

/** If the button goes while it has the focus, whatever is left around it takes that, so the keyboard keeps its place. */
function leaveFocusNear(button: HTMLButtonElement) {
  return () => {
    if (document.activeElement !== button) return;
    const around: HTMLElement[] = [];
    for (let at = button.parentElement; at; at = at.parentElement) around.push(at);
    queueMicrotask(() => {
      const left = around.find((element) => element.isConnected);
      if (!left || document.activeElement !== document.body) return;
      if (!left.hasAttribute("tabindex")) left.tabIndex = -1;
      left.focus({ preventScroll: true });
    });
  };
}

/** A button that asks the server for something, and says so beside itself if that fails. */
export function Action({ run, ask, done, label, className = "", children }: Props) {
  const running = useMutation({ mutationFn: run, gcTime: 0 });
  const [asking, setAsking] = useState(false);
  const press = () => {
    if (ask) setAsking(true);
    else if (!running.isPending) running.mutate();
  };

  return (
    <>
      <button
        ref={leaveFocusNear}
        type="button"
        aria-label={label}
        aria-disabled={running.isPending}
        className={`button ${className}`}
        onClick={press}
      >
        {children}
      </button>
      {done && (
        <span role="status" className="self-center text-correct">
          {running.isSuccess && done}
        </span>
      )}
      {running.isError && <Failure className="w-full" message={running.error.message} />}
      {asking && ask && (
        <Confirm {...ask} run={run} onClose={() => setAsking(false)}>
          <p className="text-pencil">{ask.text}</p>
        </Confirm>
      )}
    </>
  );
}
