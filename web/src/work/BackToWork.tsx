import { Link } from "react-router";
import { useOwnClass } from "../api/session";
import { Row } from "../ui/Row";
import { useMyWork } from "./WorkNote";

/** Says so when a problem is part of set work, and leads back to the rest. */
export function BackToWork({ problemId }: { problemId: string }) {
  return useOwnClass() ? <Back problemId={problemId} /> : null;
}

function Back({ problemId }: { problemId: string }) {
  const all = useMyWork().data?.pages.flatMap(({ assignments }) => assignments);
  const work = all?.find(({ attempts }) => attempts.some((attempt) => attempt.problem_id === problemId));
  if (!work) return null;
  return (
    <Row className="py-3">
      <Link to="/work" className="button wrap-anywhere">
        Back to {work.title}
      </Link>
    </Row>
  );
}
