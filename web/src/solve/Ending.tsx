import { Link } from "react-router";
import { useStatus } from "../api/session";
import type { Problem } from "../api/types";
import { CheckOnLearning } from "../check/CheckOnLearning";
import { Invitation } from "../check/Invitation";
import { useLearningCheck } from "../check/useLearningCheck";
import { ProblemPicture } from "../picture/ProblemPicture";
import { keepDraft, newProblemDraft } from "../ui/composer/draft";
import { Row } from "../ui/Row";
import { Celebration } from "./Celebration";
import { Panel } from "./Panel";

export function isOver({ status }: Problem): boolean {
  return status === "solved" || status === "finished" || status === "unsupported";
}

type Props = { problem: Problem; justNow: boolean };

/** What takes the composer's place once a problem is over. */
export function Ending({ problem, justNow }: Props) {
  const status = useStatus();
  return (
    <div className="pb-6 sm:pb-10">
      {(problem.status === "solved" || problem.status === "finished") && (
        <Done problem={problem} justNow={justNow} />
      )}
      {problem.status === "unsupported" && problem.messages[0]?.care && (
        <Row className="pt-3">
          <Link to="/solve" className="button">
            Back to maths, when you are ready
          </Link>
        </Row>
      )}
      {problem.status === "unsupported" && !problem.messages[0]?.care && (
        <Panel
          icon="pencil"
          title="Try it another way"
          text="You can change how it is written, or pick a different problem."
        >
          <Link
            to="/solve"
            className="button button-primary"
            onClick={() => keepDraft(newProblemDraft, problem.text)}
          >
            Edit this problem
          </Link>
          <Link to="/solve" className="button">
            Try another problem
          </Link>
          {status?.model === false && (
            <Link to="/model" className="button">
              How to connect an AI model
            </Link>
          )}
        </Panel>
      )}
    </div>
  );
}

/** A problem that was taken to its end, and the check on what was learned from it. */
function Done({ problem, justNow }: Props) {
  const learning = useLearningCheck(problem, justNow);
  return (
    <>
      {problem.status === "solved" ? (
        <>
          <ProblemPicture problem={problem} />
          <Celebration problem={problem} justNow={justNow} learning={learning} />
        </>
      ) : (
        <Panel
          icon="tick"
          title="Finished"
          text={
            problem.tags?.category === "reasoning"
              ? "That is the end of the argument. The reasoning is unchecked."
              : "The calculations are checked. Whether they fit the story is yours to judge."
          }
          takeFocus={justNow}
        >
          <Link to="/solve" className={learning.isWaiting ? "button" : "button button-primary"}>
            Solve another problem
          </Link>
          <Invitation learning={learning} />
        </Panel>
      )}
      <CheckOnLearning problem={problem} learning={learning} />
    </>
  );
}
