import { Link } from "react-router";
import type { Problem } from "../api/types";
import { Invitation } from "../check/Invitation";
import type { LearningCheck } from "../check/useLearningCheck";
import { Icon } from "../ui/Icon";
import { Row } from "../ui/Row";
import { Another } from "./Another";
import { Confetti } from "./Confetti";
import { useFocusWhen } from "./Panel";
import { praise } from "./praise";

type Props = { problem: Problem; justNow: boolean; learning: LearningCheck };

/** A gold star. It lands with confetti when it is won, and is simply there on a later visit. */
export function Celebration({ problem, justNow, learning }: Props) {
  const heading = useFocusWhen(justNow);
  return (
    <Row className="pt-4">
      <div className="squared flex flex-col items-center gap-x-7 gap-y-3 rounded-2xl border border-gold px-4 py-6 text-center shadow-card [--margin-rule:none] sm:flex-row sm:p-8 sm:text-left">
        <div
          className={`grid size-20 shrink-0 -rotate-8 place-items-center rounded-full border-2 border-gold border-dashed bg-gold-wash sm:size-28 ${justNow ? "motion-safe:animate-stamp" : ""}`}
        >
          <Icon name="star" className="size-13 fill-gold stroke-[0.7] text-gold-ink sm:size-19" />
        </div>
        <div>
          <h2
            ref={heading}
            tabIndex={-1}
            className="font-medium font-serif text-3xl tracking-tight sm:text-4xl"
          >
            You solved it!
          </h2>
          <p className="mt-2 text-balance font-serif text-lg text-pencil">{praise(problem.messages)}</p>
          <div className="mt-5 flex flex-col flex-wrap gap-2 sm:flex-row">
            <Link to="/solve" className={learning.isWaiting ? "button" : "button button-primary"}>
              Solve another problem
            </Link>
            <Another problem={problem} className="button" />
            <Invitation learning={learning} />
          </div>
        </div>
      </div>
      {justNow && <Confetti />}
    </Row>
  );
}
