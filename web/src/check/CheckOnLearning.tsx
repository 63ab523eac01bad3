import { useState } from "react";
import { useStatus } from "../api/session";
import type { Problem } from "../api/types";
import { Card } from "../quiz/Card";
import { Quiz } from "../quiz/Quiz";
import { Failure } from "../ui/Failure";
import { Row } from "../ui/Row";
import { Waiting } from "../ui/Waiting";
import { Ask } from "./Ask";
import { useAnswerQuestion } from "./api";
import { Result } from "./Result";
import { TryAlone } from "./TryAlone";
import type { LearningCheck } from "./useLearningCheck";

type Props = { problem: Problem; learning: LearningCheck };

/** What follows a solved problem: the quiz, its result, and a problem to try alone. */
export function CheckOnLearning({ problem, learning }: Props) {
  const [touched, setTouched] = useState(false);
  const status = learning.check?.status;
  return (
    // Once the learner is here, the page must stop following the end of the working.
    <div
      data-holds-place={touched || learning.calls > 0 || undefined}
      onFocusCapture={() => setTouched(true)}
      onPointerDownCapture={() => setTouched(true)}
    >
      <Stage problem={problem} learning={learning} />
      <Ask key={status} problem={problem} open={status === "quiz" || status === "transfer"} />
    </div>
  );
}

function Stage({ problem, learning: { check, error, starting, calls, go } }: Props) {
  const answer = useAnswerQuestion(problem);
  const hasModel = useStatus()?.model;
  const sheet = check?.quiz;

  if (sheet) {
    return (
      <Quiz key={sheet.id} sheet={sheet} calls={calls} send={answer.mutateAsync}>
        {(justNow) => (
          <>
            <Result sheet={sheet} note={check.note} justNow={justNow} />
            {check.transfer && <TryAlone problem={problem} transfer={check.transfer} />}
          </>
        )}
      </Quiz>
    );
  }
  if (error && !starting && check?.status !== "writing" && check?.status !== "none") {
    return (
      <Row className="pt-4">
        <Failure message={`The questions could not be loaded. ${error.message}`} onRetry={go} />
      </Row>
    );
  }
  if (starting || check?.status === "writing") return <Waiting>Writing a few questions for you…</Waiting>;
  if (check?.status !== "unavailable") return null;
  return (
    <Card title="No questions this time" calls={calls}>
      <p className="text-pencil">{check.note}</p>
      {hasModel && (
        <button type="button" className="button mt-4" onClick={go}>
          Try again
        </button>
      )}
    </Card>
  );
}
