import { Link } from "react-router";
import type { Schemas } from "../api/types";
import { Parts } from "../ui/Parts";
import { counted } from "../ui/plural";
import { moment } from "../ui/time";
import { useClass } from "./context";

export type ProblemRecord = Schemas["Record"];

const statuses: Record<ProblemRecord["status"], string> = {
  open: "Unfinished",
  solved: "Solved",
  finished: "Finished, unchecked",
  set_aside: "Set aside",
  unsupported: "Not tutored",
  choosing: "Choosing a problem",
};

const flags: Record<string, string> = {
  failed_quiz: "failed the quiz",
  key_disputed: "disputes the answer key",
  key_corrected: "the answer key was corrected",
};

/** How a problem has gone, in a line. */
export function outline(r: ProblemRecord): string {
  return [
    statuses[r.status],
    r.wrong_turns > 0 && counted(r.wrong_turns, "wrong line"),
    r.hints > 0 && counted(r.hints, "hint"),
    ...r.flags.map((flag) => flags[flag] ?? flag),
    r.transfer === "wrong" && "got the next one wrong on their own",
    r.confidence !== undefined && `confidence ${Math.round(r.confidence * 100)}%`,
    moment(r.updated_at).replaceAll(" ", "\u00a0"),
  ]
    .filter(Boolean)
    .join(" · ");
}

export function RecordLine({ record }: { record: ProblemRecord }) {
  const { base } = useClass();
  return (
    <>
      <Link
        to={`${base}/records/${record.id}`}
        className="relative line-clamp-2 font-serif text-accent text-lg hover:underline"
      >
        <span className="sr-only">Transcript: </span>
        <Parts parts={record.problem.parts} />
      </Link>
      <p className="text-pencil text-sm">{outline(record)}</p>
    </>
  );
}
