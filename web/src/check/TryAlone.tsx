import { useId, useState } from "react";
import { Link } from "react-router";
import type { Problem } from "../api/types";
import { Card } from "../quiz/Card";
import { Composer } from "../ui/composer/Composer";
import { useDraft } from "../ui/composer/draft";
import { Failure } from "../ui/Failure";
import { Parts } from "../ui/Parts";
import { Scroller } from "../ui/Scroller";
import { type Transfer, useAnswerTransfer, useOpenTransfer, useSkipTransfer } from "./api";

const writers = { engine: "Built-in problem", model: "Written by an AI model, with its arithmetic checked" };
const titles = {
  writing: "Try one on your own",
  open: "Try one on your own",
  right: "You did it on your own!",
  wrong: "Not this time",
  skipped: "Skipped for now",
};

type Props = { problem: Problem; transfer: Transfer };

/** The transfer problem: optional, with one try and no hints. */
export function TryAlone({ problem, transfer }: Props) {
  const { status, source } = transfer;
  const pending = status === "writing" || status === "open";
  const [wasPending] = useState(pending);
  const statement = useId();
  return (
    <Card title={titles[status]} label={source && writers[source]} calls={Number(wasPending && !pending)}>
      {status === "writing" && (
        <p role="status" className="font-serif text-lg text-pencil italic">
          Writing a problem for you…
        </p>
      )}
      {transfer.problem && (
        <Scroller className="font-serif text-xl/relaxed">
          <p id={statement}>
            <Parts parts={transfer.problem.parts} />
          </p>
        </Scroller>
      )}
      {pending ? (
        <Attempt problem={problem} ready={status === "open"} describedBy={statement} />
      ) : (
        <Outcome problem={problem} transfer={transfer} />
      )}
    </Card>
  );
}

function Attempt({ problem, ready, describedBy }: { problem: Problem; ready: boolean; describedBy: string }) {
  const draft = useDraft(`${problem.id}.transfer`);
  const [trying, setTrying] = useState(draft.text !== "");
  const send = useAnswerTransfer(problem);
  const skip = useSkipTransfer(problem);
  const error = send.error ?? skip.error;
  return (
    <>
      {ready && (
        <p className="mt-1 mb-3 text-pencil">There are no hints, and you get one try. It’s up to you.</p>
      )}
      {trying && (
        <Composer
          label="Your final answer"
          placeholder="Your final answer"
          action="Check"
          draft={draft}
          busy={send.isPending}
          describedBy={describedBy}
          onSend={(text) => send.mutate(text)}
        />
      )}
      <p role="status" className="whitespace-pre-line font-serif text-lg not-empty:mt-3">
        {send.data?.reply}
      </p>
      {error && <Failure className="mt-3" message={error.message} />}
      <div className="mt-3 flex flex-wrap gap-2">
        {ready && !trying && (
          <button type="button" className="button button-primary" onClick={() => setTrying(true)}>
            I’ll try it
          </button>
        )}
        <button
          type="button"
          aria-disabled={skip.isPending}
          className="button"
          onClick={() => skip.isPending || skip.mutate()}
        >
          Skip it
        </button>
      </div>
    </>
  );
}

function Outcome({ problem, transfer }: Props) {
  const open = useOpenTransfer(problem);
  const { status, given } = transfer;
  return (
    <>
      {given && (
        <Scroller className="mt-1 text-lg">
          <Parts parts={[{ kind: "text", text: "You wrote: " }, ...given.parts]} />
        </Scroller>
      )}
      <p className="mt-1 text-pencil">
        {status === "right" && "That’s right, with no help at all."}
        {status === "wrong" && "That isn’t the answer, but it was good to try. We can work it out together."}
      </p>
      <div className="mt-4 flex flex-wrap gap-2">
        {status !== "right" && transfer.problem && (
          <button
            type="button"
            aria-disabled={open.isPending}
            className="button button-primary"
            onClick={() => open.isPending || open.mutate()}
          >
            Work through it together
          </button>
        )}
        <Link to="/solve" className={status === "right" ? "button button-primary" : "button"}>
          On to a new problem
        </Link>
      </div>
      {open.isError && <Failure className="mt-3" message={open.error.message} />}
    </>
  );
}
