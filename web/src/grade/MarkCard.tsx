// biome-ignore-all lint/suspicious/noArrayIndexKey: a line has no identity but its place
import type { ReactNode } from "react";
import { Icon } from "../ui/Icon";
import { Parts } from "../ui/Parts";
import { Badge, Buttons } from "../ui/Sheet";
import { figure, type Marked } from "./api";

type Props = {
  title: string;
  marked: Marked;
  grading?: string;
  brief?: boolean;
  level?: "h2" | "h3";
  children?: ReactNode;
};

const judges = {
  nobody: "",
  engine: "Checked by Meno",
  key: "Checked against the key",
  model: "The AI model’s judgement",
  teacher: "Marked by a teacher",
};
const readers = { file: "As typed", model: "As the AI model read it", person: "As corrected" };

/** One question's mark, beside the piece of paper that it is for. */
export function MarkCard({ title, marked, grading, brief, level: Heading = "h2", children }: Props) {
  const { label, status, lines, judge, first_wrong_line: wrong } = marked;
  const images = Array.from({ length: grading ? marked.images : 0 }, (_, i) => i + 1);
  return (
    <section aria-label={title} className="card grid grid-cols-1 gap-3">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <Heading className="wrap-anywhere min-w-0 grow font-medium font-serif text-xl">{title}</Heading>
        {status === "needs_review" && <Badge tone="gold">Needs review</Badge>}
        {status === "missing" && <Badge>No answer</Badge>}
        <Score marked={marked} />
      </div>
      {!brief && (
        <div className="font-serif text-lg">
          <Parts parts={marked.question.parts} />
        </div>
      )}
      <div className={`grid grid-cols-1 items-start gap-4 ${images.length > 0 ? "md:grid-cols-2" : ""}`}>
        {images.length > 0 && (
          <div className="grid grid-cols-1 gap-2">
            {images.map((number) => (
              <img
                key={number}
                loading="lazy"
                src={`/api/v1/gradings/${grading}/questions/${encodeURIComponent(label)}/images/${number}`}
                alt={
                  number <= marked.figures
                    ? "The question, with its figure"
                    : "The answer on the page. Its lines are given beside it."
                }
                className="min-h-8 w-full rounded-lg border border-rule bg-[white]"
              />
            ))}
          </div>
        )}
        <div className="grid grid-cols-1 gap-2">
          {lines.length > 0 && (
            <div>
              <p className="caption text-pencil">{readers[marked.read_by]}</p>
              <ol className="font-serif">
                {lines.map((line, index) => (
                  <li
                    key={index}
                    className={`flex items-center gap-3 border-l-4 pl-2 ${index + 1 === wrong ? "border-wrong bg-shade" : "border-transparent"}`}
                  >
                    <span className="font-sans text-pencil text-sm">{index + 1}</span>
                    <span className="min-w-0 grow">
                      <Parts parts={line.parts} />
                    </span>
                    {index + 1 === wrong && (
                      <span className="pr-2 font-sans font-semibold text-sm">First slip</span>
                    )}
                  </li>
                ))}
              </ol>
            </div>
          )}
          {marked.notes.map((note) => (
            <p key={note} className="wrap-anywhere text-pencil text-sm">
              {note}
            </p>
          ))}
          <Parts parts={marked.feedback_parts} />
          {marked.reason && (
            <p className="rounded-lg bg-gold-wash px-3 py-2 text-gold-ink text-sm">{marked.reason}</p>
          )}
          {status !== "missing" && judges[judge] && (
            <p className="text-pencil text-sm">
              {judges[judge]}
              {marked.method_by_model && ", with the AI model’s credit for the method"}.
            </p>
          )}
        </div>
      </div>
      {children && <Buttons>{children}</Buttons>}
    </section>
  );
}

function Score({ marked: { score, max_score: most, status } }: { marked: Marked }) {
  if (score === null)
    return (
      <span className="text-pencil">
        {status === "pending" ? "Marking…" : `Not marked, of ${figure(most)}`}
      </span>
    );
  return (
    <span
      className={`flex items-center gap-1.5 font-semibold text-lg ${score === most ? "text-correct" : ""}`}
    >
      {score === most && <Icon name="tick" className="size-5" />}
      {figure(score)} of {figure(most)}
    </span>
  );
}
