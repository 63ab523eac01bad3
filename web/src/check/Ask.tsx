import { useEffect, useRef, useState } from "react";
import { useTakeTurn } from "../api/turns";
import type { Problem } from "../api/types";
import { LearnerLine } from "../solve/LearnerLine";
import { TurnFailure } from "../solve/TurnFailure";
import { TutorLine } from "../solve/TutorLine";
import { Composer } from "../ui/composer/Composer";
import { useDraft } from "../ui/composer/draft";
import { Icon } from "../ui/Icon";
import { Row, WritingRow } from "../ui/Row";
import { splitAsides } from "./asides";

/** Questions for the tutor during the check. The field opens on request, so that it is not taken for the place to answer. */
export function Ask({ problem, open }: { problem: Problem; open: boolean }) {
  const draft = useDraft(problem.id);
  const [asking, setAsking] = useState(draft.text !== "");
  const turn = useTakeTurn(problem, ({ text }) => draft.remove(text));
  const { asides } = splitAsides(problem);
  const end = useRef<HTMLDivElement>(null);

  useEffect(() => {
    if (asking && !turn.isPending) end.current?.scrollIntoView({ block: "nearest" });
  }, [asking, turn.isPending]);

  return (
    <>
      <div role="log" aria-label="Your questions" aria-live="polite">
        <ol className="not-empty:pt-3">
          {asides.map((message) => (
            <li key={message.seq} className="py-1.5">
              {message.role === "learner" ? (
                <LearnerLine message={message} fresh={false} />
              ) : (
                <TutorLine message={message} fresh={false} showSource />
              )}
            </li>
          ))}
        </ol>
      </div>
      <div ref={end} className="scroll-mb-4">
        {open && !asking && (
          <Row className="pt-3">
            <button type="button" className="button bg-transparent" onClick={() => setAsking(true)}>
              <Icon name="query" /> Ask Meno a question
            </button>
          </Row>
        )}
        {open && asking && (
          <WritingRow className="pt-3">
            {turn.isError && (
              <TurnFailure
                problem={problem}
                error={turn.error}
                onRetry={() => turn.mutate(turn.variables)}
                onMended={turn.reset}
              />
            )}
            <Composer
              label="Your question"
              placeholder="Ask Meno a question"
              action="Ask"
              draft={draft}
              busy={turn.isPending}
              onSend={(text) => turn.mutate({ text })}
            />
          </WritingRow>
        )}
      </div>
    </>
  );
}
