import { Link, useSearchParams } from "react-router";
import { Empty, Loaded } from "../ui/Loaded";
import { Section, Sheet } from "../ui/Sheet";
import { type Choice, useExercises } from "./api";
import { Choices } from "./Choices";
import { Answers } from "./Consent";

export function Picker() {
  const concept = useSearchParams()[0].get("concept") ?? undefined;
  return (
    <Sheet
      title="Teach"
      lead="Learn Python by teaching Pip, a computer classmate who believes some wrong things. You are done when both your programs work."
    >
      <Loaded query={useExercises(concept)}>
        {({ exercises }) => (concept ? <OnConcept exercises={exercises} /> : <All exercises={exercises} />)}
      </Loaded>
      <Answers />
    </Sheet>
  );
}

function OnConcept({ exercises }: { exercises: Choice[] }) {
  return (
    <Section title="Exercises that practise this">
      <Choices exercises={exercises} empty="There are none just now." />
      <Link to="/teach" className="link justify-self-start">
        See all the exercises
      </Link>
    </Section>
  );
}

function All({ exercises }: { exercises: Choice[] }) {
  const set = exercises.filter(({ set_by, status }) => set_by && status !== "complete");
  const [last] = exercises
    .filter(({ status, set_by }) => status === "started" && !set_by)
    .sort((a, b) => Date.parse(b.worked_at ?? "") - Date.parse(a.worked_at ?? ""));
  const modules = [...new Set(exercises.map(({ module }) => module))];
  return (
    <>
      {set.length > 0 && (
        <Section title="Set for you">
          <Choices exercises={set} />
        </Section>
      )}
      {last && (
        <Section title="Where you left off">
          <Choices exercises={[last]} />
        </Section>
      )}
      {modules.length === 0 && <Empty>There are no exercises.</Empty>}
      {modules.map((module) => {
        const within = exercises.filter((exercise) => exercise.module === module);
        const done = within.filter(({ status }) => status === "complete").length;
        return (
          <Section key={module} title={module} note={`${done} of ${within.length} complete`}>
            <Choices exercises={within} />
          </Section>
        );
      })}
    </>
  );
}
