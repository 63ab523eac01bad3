import { Icon } from "../ui/Icon";
import type { LearningCheck } from "./useLearningCheck";

/** Takes the learner to the questions, which may be below the fold. */
export function Invitation({ learning }: { learning: LearningCheck }) {
  if (!learning.isWaiting) return null;
  return (
    <button type="button" className="button button-primary" onClick={learning.go}>
      Show what you learned <Icon name="right" className="size-5 rotate-90" />
    </button>
  );
}
