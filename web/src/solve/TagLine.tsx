import { Link } from "react-router";
import type { Problem } from "../api/types";
import { describeTags } from "../ui/difficulty";
import { Row } from "../ui/Row";
import { Another } from "./Another";
import { KeyNote } from "./KeyNote";

/** Where the problem stands among the skills. */
export function TagLine({ problem }: { problem: Problem }) {
  const { tags } = problem;
  if (!tags) return null;
  return (
    <Row className="pt-1">
      <div className="flex min-h-touch flex-wrap items-center justify-between gap-x-4 text-pencil text-sm">
        <p className="py-1">
          {tags.skill && (
            <>
              <Link to={`/practise/${tags.category}`} className="link">
                {tags.category_name}
              </Link>{" "}
              ·{" "}
            </>
          )}
          {describeTags(tags)}
        </p>
        {problem.status !== "solved" && <Another problem={problem} className="link min-h-8" />}
        <KeyNote problem={problem} />
      </div>
    </Row>
  );
}
