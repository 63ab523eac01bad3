import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { useStatus } from "../../api/session";
import { Options } from "../../quiz/Options";
import { Reason } from "../../quiz/Reason";
import type { Asked } from "../../quiz/types";
import { Composer } from "../../ui/composer/Composer";
import { useDraft } from "../../ui/composer/draft";
import { nameOf } from "../../ui/difficulty";
import { Failure } from "../../ui/Failure";
import { Action } from "../../ui/form/Action";
import { Icon } from "../../ui/Icon";
import { Parts } from "../../ui/Parts";
import { Scroller } from "../../ui/Scroller";
import { Badge, Buttons } from "../../ui/Sheet";
import { Listen } from "../../voice/Listen";
import { Microphone } from "../../voice/Microphone";
import { sources } from "../api";
import { aloud } from "./aloud";

export type Given = { option_id: string } | { text: string };

type Props = {
  question: Asked;
  number: number;
  total: number;
  focus: boolean;
  send: (given: Given) => Promise<void>;
  next: () => void;
};

const hints = {
  words: "A word or two",
  maths: "Your answer",
  prose: "A sentence or two",
  choice: "",
  true_false: "",
};

/** One question, answered by tap, text or voice. */
export function Asking({ question, number, total, focus, send, next }: Props) {
  const { feedback, kind, options, difficulty } = question;
  const { mutate, error, isPending, reset } = useMutation({ mutationFn: send });
  const [picked, setPicked] = useState<string>();
  const draft = useDraft(question.id);
  const hears = useStatus()?.hears;
  const heading = useRef<HTMLHeadingElement>(null);
  const mark = useRef<HTMLDivElement>(null);
  const picks = options.length > 0;
  const answered = Boolean(feedback);
  useEffect(() => {
    if (answered) mark.current?.focus();
    else if (focus && picks) heading.current?.focus();
  }, [answered, focus, picks]);
  const write = (text: string) => mutate({ text });

  return (
    <div className="grid grid-cols-1 gap-3 rounded-2xl border border-rule bg-card p-4 shadow-card max-sm:-ml-margin sm:p-6">
      <div className="flex flex-wrap items-center gap-x-2">
        <h2 ref={heading} tabIndex={-1} className="font-medium font-serif text-xl sm:text-2xl">
          Question {number} of {total}
        </h2>
        {difficulty && <Badge>{nameOf(difficulty)}</Badge>}
        <p className="text-pencil text-xs max-sm:order-last max-sm:w-full sm:ml-auto">
          {question.source === "engine" ? "Built in" : sources[question.source]}
        </p>
        <Listen quiet text={aloud(question)} />
      </div>
      {picks ? (
        <Options
          question={question}
          picked={picked}
          onPick={(id) => {
            setPicked(id);
            reset();
          }}
        />
      ) : (
        <Scroller className="font-serif text-lg/relaxed sm:text-xl/relaxed">
          <p id={question.id}>
            <Parts parts={question.prompt.parts} />
          </p>
        </Scroller>
      )}
      {feedback ? (
        <div>
          <div ref={mark} tabIndex={-1} role="status" className="outline-hidden">
            {!picks && (
              <p className="wrap-anywhere font-serif text-accent text-xl italic">{feedback.given}</p>
            )}
            <Reason feedback={feedback} />
          </div>
          <button type="button" className="button button-primary mt-4 max-sm:w-full" onClick={next}>
            {number < total ? "Next question" : "See my report card"} <Icon name="right" />
          </button>
        </div>
      ) : (
        <>
          {!picks && (
            <Composer
              label="Your answer"
              placeholder={hints[kind]}
              action="Check"
              describedBy={question.id}
              draft={draft}
              busy={isPending}
              onSend={write}
            />
          )}
          {error && <Failure message={error.message} />}
          <Buttons>
            {picks ? (
              <button
                type="button"
                aria-disabled={isPending || !picked}
                className="button button-primary"
                onClick={() => picked && mutate({ option_id: picked })}
              >
                Check my answer
              </button>
            ) : (
              <Action run={() => send({ text: "I don’t know" })}>I don’t know</Action>
            )}
            {(picks || !hears) && <Microphone onSend={write} onEdit={picks ? undefined : draft.set} />}
          </Buttons>
        </>
      )}
    </div>
  );
}
