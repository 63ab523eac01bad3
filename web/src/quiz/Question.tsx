import { type FormEvent, useEffect, useRef, useState } from "react";
import { Failure } from "../ui/Failure";
import { Icon } from "../ui/Icon";
import { Options } from "./Options";
import { Reason } from "./Reason";
import type { Answer, Asked } from "./types";

type Props = {
  question: Asked;
  /** What the button says that leads on from the reason. */
  onward: string;
  send: (answer: Answer) => Promise<unknown>;
  onNext: () => void;
};

/** Pick, check, read why, go on. Sending again is safe, because the server counts only the first answer. */
export function Question({ question, onward, send, onNext }: Props) {
  const [picked, setPicked] = useState<string>();
  const [sending, setSending] = useState(false);
  const [trouble, setTrouble] = useState<string>();
  const { feedback } = question;
  const answered = Boolean(feedback);
  const reason = useRef<HTMLDivElement>(null);

  useEffect(() => {
    if (!answered) return;
    reason.current?.focus({ preventScroll: true });
    reason.current?.parentElement?.scrollIntoView({ block: "nearest" });
  }, [answered]);

  const submit = async (event: FormEvent) => {
    event.preventDefault();
    if (sending || feedback) return;
    if (!picked) return setTrouble("Pick an answer first.");
    setTrouble(undefined);
    setSending(true);
    await send({ question_id: question.id, option_id: picked }).catch((error: Error) =>
      setTrouble(error.message),
    );
    setSending(false);
  };

  return (
    <form onSubmit={submit}>
      <Options
        question={question}
        picked={picked}
        onPick={(id) => {
          setPicked(id);
          setTrouble(undefined);
        }}
      />
      {feedback ? (
        <div className="scroll-mt-36 scroll-mb-8">
          <div ref={reason} tabIndex={-1} role="status" className="outline-hidden">
            <Reason feedback={feedback} />
          </div>
          <button type="button" className="button button-primary mt-4 max-sm:w-full" onClick={onNext}>
            {onward} <Icon name="right" />
          </button>
        </div>
      ) : (
        <>
          {trouble && <Failure className="mt-3" message={trouble} />}
          <button type="submit" aria-disabled={sending} className="button button-primary mt-4 max-sm:w-full">
            Check my answer
          </button>
        </>
      )}
    </form>
  );
}
