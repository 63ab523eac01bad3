import { Care } from "../ui/Care";
import type { Message, Run } from "./api";
import { Diff } from "./Diff";
import { Fold } from "./Statement";
import { Listing } from "./Tests";
import { Words } from "./Words";

/** A line of the chat, with what came of it. */
export function Line({ message }: { message: Omit<Message, "number"> }) {
  const { role, text, run, learned, change, by_model, excuse } = message;
  if (role === "care") {
    return (
      <li>
        <Care text={text} />
      </li>
    );
  }
  if (role === "learner") {
    return (
      <li className="wrap-anywhere ml-8 justify-self-end whitespace-pre-wrap rounded-xl rounded-br-sm bg-accent-wash px-3 py-2">
        <span className="sr-only">You wrote: </span>
        <Words text={text} />
        {run && (
          <Fold name="The run that you showed">
            <RunShown run={run} />
          </Fold>
        )}
      </li>
    );
  }
  return (
    <li className="wrap-anywhere mr-6 grid grid-cols-1 gap-2">
      <p className="whitespace-pre-line font-serif text-[1.0625rem]/relaxed">
        <b className="font-sans">Pip: </b>
        <Words text={text} />
        {by_model && <span className="font-sans text-pencil text-xs"> (AI model)</span>}
      </p>
      {excuse && <p className="text-pencil text-sm">{excuse} Pip is carrying on without it.</p>}
      {(learned || change) && (
        <div className="grid grid-cols-1 gap-1.5 rounded-xl border border-correct p-3">
          {learned && (
            <p>
              <span className="caption block text-correct">Pip now believes</span>
              <Words text={learned.text} />
            </p>
          )}
          {change && <Diff {...change} />}
        </div>
      )}
    </li>
  );
}

export function RunShown({ run }: { run: Run }) {
  return (
    <>
      <Listing name={run.program === "peer" ? "Pip’s code" : "Code"} text={run.code} />
      <Listing name="Typed in" text={run.inputs?.join("\n")} />
      <Listing name="Printed" text={run.output} />
      <Listing name="Error" text={run.error} />
    </>
  );
}
