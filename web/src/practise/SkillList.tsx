import { Link } from "react-router";
import { type State, useToday } from "../api/memory";
import { usePractiseSkill } from "../api/practice";
import type { Skill, SkillCategory } from "../api/types";
import { difficulties } from "../ui/difficulty";
import { Failure } from "../ui/Failure";
import { Parts } from "../ui/Parts";
import { Row } from "../ui/Row";
import { Scroller } from "../ui/Scroller";
import { StateBadge } from "../ui/State";

export function SkillList({ skills, graph }: { skills: Skill[]; graph: SkillCategory[] }) {
  const known = useToday().data?.known;
  if (skills.length === 0) {
    return (
      <Row>
        <p role="status" className="font-serif text-xl">
          No skill has that name.
        </p>
        <p className="mt-2 text-lg text-pencil">Try a shorter word, or clear the box to see them all.</p>
      </Row>
    );
  }
  return (
    <ul className="border-rule border-t">
      {skills.map((skill) => (
        <SkillEntry
          key={skill.id}
          skill={skill}
          graph={graph}
          state={known?.find(({ id }) => id === skill.id)?.state}
        />
      ))}
    </ul>
  );
}

function SkillEntry({ skill, graph, state }: { skill: Skill; graph: SkillCategory[]; state?: State }) {
  const start = usePractiseSkill(skill.id);
  const needs = graph.flatMap((category) =>
    category.skills.filter(({ id }) => skill.needs.includes(id)).map((need) => ({ ...need, category })),
  );
  return (
    <li className="border-rule border-b">
      <Row className="py-4">
        <div className="flex flex-col gap-x-6 gap-y-2 md:flex-row md:items-center">
          <div className="min-w-0 grow">
            <div className="flex flex-wrap items-center gap-x-3">
              <h2 className="font-medium font-serif text-xl">{skill.name}</h2>
              {state && <StateBadge state={state} />}
            </div>
            <Scroller className="font-serif text-pencil">
              <Parts parts={skill.example} />
            </Scroller>
            {needs.length > 0 && (
              <p className="text-pencil text-sm">
                Builds on{" "}
                {needs.map(({ id, name, category }, index) => (
                  <span key={id}>
                    {index > 0 && " · "}
                    <Link to={`/practise/${category.id}`} className="link">
                      {name}
                    </Link>
                  </span>
                ))}
              </p>
            )}
          </div>
          <div className="flex shrink-0 gap-2">
            {difficulties.map(({ id, name }) => (
              <button
                key={id}
                type="button"
                aria-label={`${name}: ${skill.name}`}
                aria-disabled={start.isPending}
                className="button px-3"
                onClick={() => start.isPending || start.mutate(id)}
              >
                {name}
              </button>
            ))}
          </div>
        </div>
        {start.isError && <Failure className="mt-3" message={start.error.message} />}
      </Row>
    </li>
  );
}
