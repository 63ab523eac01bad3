import { useState } from "react";
import { useSearchParams } from "react-router";
import { Empty } from "../../ui/Loaded";
import { Parts } from "../../ui/Parts";
import { Section } from "../../ui/Sheet";
import { type ClassSet, figure } from "../api";
import { CorrectMark, CorrectReading } from "../Corrections";
import { MarkCard } from "../MarkCard";
import { Pages } from "../Troubles";

function answersTo(set: ClassSet, label: string) {
  return set.scripts
    .filter(({ status }) => status !== "waiting")
    .flatMap((script) =>
      script.questions.filter((marked) => marked.label === label).map((marked) => ({ script, marked })),
    );
}

const doubts = (set: ClassSet, label: string) =>
  answersTo(set, label).filter(({ marked }) => marked.status === "needs_review");

/** One question at a time, across the class. */
export function Review({ set }: { set: ClassSet }) {
  const [params, setParams] = useSearchParams();
  const [first] = useState(() => set.questions.find(({ label }) => doubts(set, label).length > 0)?.label);
  const chosen =
    set.questions.find(({ label }) => label === (params.get("question") ?? first)) ?? set.questions[0];
  if (!chosen) return <Empty>No questions have been found yet.</Empty>;
  return (
    <>
      <nav aria-label="Questions" className="flex flex-wrap gap-2">
        {set.questions.map(({ label }) => {
          const count = doubts(set, label).length;
          return (
            <button
              key={label}
              type="button"
              aria-label={`Question ${label}${count > 0 ? `, ${count} to review` : ""}`}
              aria-pressed={label === chosen.label}
              className="button aria-pressed:ring-2 aria-pressed:ring-accent"
              onClick={() => setParams({ question: label }, { replace: true })}
            >
              {label}
              {count > 0 && (
                <span className="rounded-full bg-gold-wash px-2 text-gold-ink text-sm">{count}</span>
              )}
            </button>
          );
        })}
      </nav>
      <Section title={`Question ${chosen.label}, out of ${figure(chosen.max_score)}`}>
        <div className="font-serif text-lg">
          <Parts parts={chosen.question.parts} />
        </div>
        <p className="wrap-anywhere whitespace-pre-line text-pencil">
          {chosen.key ? `Answer: ${chosen.key}` : "There is no key, and Meno can’t work this one by itself."}
          {chosen.rubric && `\nRubric: ${chosen.rubric}`}
        </p>
        <Answers key={chosen.label} set={set} label={chosen.label} />
      </Section>
    </>
  );
}

function Answers({ set, label }: { set: ClassSet; label: string }) {
  // One that has been settled keeps its place, so that nothing moves under the teacher's hand.
  const [doubtful] = useState(() => new Set(doubts(set, label).map(({ script }) => script.id)));
  const rank = ({ script, marked }: ReturnType<typeof answersTo>[number]) =>
    Number(!doubtful.has(script.id) && marked.status !== "needs_review");
  const answers = answersTo(set, label).sort((a, b) => rank(a) - rank(b));
  if (answers.length === 0) return <Empty>No paper has been marked yet.</Empty>;
  return answers.map(({ script, marked }) => {
    const about = { grading: script.id, marked, of: script.learner || script.file };
    return (
      <MarkCard key={script.id} brief level="h3" title={about.of} marked={marked} grading={script.id}>
        {marked.status !== "pending" && (
          <>
            <CorrectMark {...about} />
            <CorrectReading {...about} />
            {marked.images === 0 && <Pages grading={script} />}
          </>
        )}
      </MarkCard>
    );
  });
}
