import { Link } from "react-router";
import type { ProblemSummary } from "../api/types";
import { describeTags } from "../ui/difficulty";
import { Icon, type IconName } from "../ui/Icon";
import { Parts } from "../ui/Parts";
import { Row } from "../ui/Row";
import { when } from "./when";

const states: Record<ProblemSummary["status"], { words: string; icon: IconName; look: string }> = {
  open: { words: "In progress", icon: "pencil", look: "text-accent" },
  solved: { words: "Solved", icon: "star", look: "fill-gold stroke-1 text-gold-ink" },
  finished: { words: "Finished, unchecked", icon: "tick", look: "text-pencil" },
  set_aside: { words: "Set aside", icon: "bookmark", look: "text-pencil" },
  choosing: { words: "Several problems, none picked yet", icon: "query", look: "text-pencil" },
  unsupported: { words: "Beyond Meno for now", icon: "wave", look: "text-pencil" },
};

export function Entry({ problem, onDelete }: { problem: ProblemSummary; onDelete: () => void }) {
  const { words, icon, look } = states[problem.status];
  return (
    <li className="relative border-rule border-b has-[a:hover]:bg-accent-wash/50">
      <Row
        className="items-center py-2.5"
        margin={<Icon name={icon} className={`size-6 sm:size-7 ${look}`} />}
      >
        <div className="flex items-center gap-1">
          <Link
            to={`/problems/${problem.id}`}
            className="min-w-0 grow rounded-sm after:absolute after:inset-0"
          >
            <span className="relative line-clamp-3 font-serif text-[1.0625rem] sm:text-xl">
              <Parts parts={problem.parts} />
            </span>
            <span className="block text-pencil text-sm">
              {words} ·{" "}
              <time dateTime={problem.updated_at}>{when(new Date(problem.updated_at), new Date())}</time>
              {problem.tags && ` · ${describeTags(problem.tags)}`}
            </span>
          </Link>
          <button
            type="button"
            aria-label={`Delete: ${problem.text}`}
            title="Delete"
            className="button button-quiet relative -mr-2 shrink-0"
            onClick={onDelete}
          >
            <Icon name="bin" />
          </button>
        </div>
      </Row>
    </li>
  );
}
