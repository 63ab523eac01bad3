import { Badge } from "../ui/Sheet";
import { figure, type Summary } from "./api";

const statuses = { waiting: "Waiting", processing: "Being marked", failed: "Could not be marked" };

/** A paper in a list: its total and what is doubtful, or why it has none yet. */
export function Standing({ of }: { of: Summary }) {
  if (of.status !== "done") return <Badge>{statuses[of.status]}</Badge>;
  return (
    <>
      <Total of={of} />
      {of.needs_review > 0 && <Badge tone="gold">{of.needs_review} to review</Badge>}
    </>
  );
}

export function Total({ of }: { of: Pick<Summary, "score" | "max_score" | "unmarked"> }) {
  return (
    <span className="font-semibold">
      {figure(of.score)} of {figure(of.max_score)}
      {of.unmarked > 0 && <span className="font-normal text-pencil">, with {of.unmarked} not marked</span>}
    </span>
  );
}
