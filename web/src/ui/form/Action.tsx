import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Confirm } from "../Confirm";
import { Failure } from "../Failure";

type Props = {
  run: () => Promise<unknown>;
  /** What to ask first, for something that cannot be undone. */
  ask?: { title: string; text: string; action: string };
  done?: string;
  label?: string;
  className?: string;
  children: ReactNode;
};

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
        <Confirm title={ask.title} action={ask.action} run={run} onClose={() => setAsking(false)}>
          <p className="text-pencil">{ask.text}</p>
        </Confirm>
      )}
    </>
  );
}
