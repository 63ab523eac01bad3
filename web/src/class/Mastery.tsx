import { Link, useParams } from "react-router";
import { api } from "../api/client";
import type { State } from "../api/memory";
import { byId, useRead } from "../api/queries";
import { Atlas } from "../map/Atlas";
import { Detail } from "../map/Detail";
import { Icon } from "../ui/Icon";
import { Empty, Loaded } from "../ui/Loaded";
import { Section } from "../ui/Sheet";
import { percent, StateBadge, states } from "../ui/State";
import { useClass, useLearners } from "./context";
import { MoreAbout } from "./MoreAbout";

export function HeatMap() {
  const { archived, words } = useClass();
  if (archived)
    return <Empty>An archived {words.group} shows no mastery. Its records and charts are still here.</Empty>;
  return <Grid />;
}

function Grid() {
  const { id, base, words } = useClass();
  const query = useRead(["heat map", id], () => api.GET("/api/v1/classes/{id}/mastery", byId(id)));
  return (
    <Section
      title="Who knows what"
      note={`Each figure is the chance of a right answer today. Choose a name to see that ${words.learner}’s map.`}
    >
      <Loaded query={query}>
        {({ skills, learners }) =>
          learners.length === 0 ? (
            <Empty>There are no {words.learners} yet.</Empty>
          ) : (
            <>
              <p className="flex flex-wrap gap-2">
                {(Object.keys(states) as State[]).map((state) => (
                  <StateBadge key={state} state={state} />
                ))}
              </p>
              {skills.length === 0 && <Empty>Nobody has worked on a maths skill yet.</Empty>}
              <section aria-label="Heat map" className="relative max-h-[75dvh] overflow-auto">
                <table className="border-separate border-spacing-0 text-sm">
                  <thead className="sticky top-0 z-10 bg-paper">
                    <tr>
                      <th scope="col" className="sticky left-0 bg-paper p-1 text-left align-bottom">
                        {words.Learners}
                      </th>
                      {skills.map((skill) => (
                        <th
                          key={skill.id}
                          scope="col"
                          className="w-20 min-w-20 hyphens-auto p-1 align-bottom font-medium text-xs"
                        >
                          {skill.name}
                        </th>
                      ))}
                    </tr>
                  </thead>
                  <tbody>
                    {learners.map((learner) => (
                      <tr key={learner.id}>
                        <th
                          scope="row"
                          className="wrap-anywhere sticky left-0 min-w-24 max-w-40 bg-paper py-2 pr-3 pl-1 text-left font-normal"
                        >
                          <Link to={`${base}/mastery/${learner.id}`} className="link">
                            {learner.name}
                          </Link>
                        </th>
                        {learner.cells.map(({ state, probability }, index) => (
                          <td key={skills[index]?.id} className="p-0.5">
                            <span
                              className={`flex h-9 items-center justify-center gap-1 font-semibold ${state === "new" ? "text-pencil" : states[state].look}`}
                            >
                              {state !== "new" && <Icon name={states[state].icon} className="size-3.5" />}
                              <span className="sr-only">{states[state].name} </span>
                              {state === "new" ? "–" : percent(probability)}
                            </span>
                          </td>
                        ))}
                      </tr>
                    ))}
                  </tbody>
                </table>
              </section>
            </>
          )
        }
      </Loaded>
    </Section>
  );
}

export function LearnerMap() {
  const { id, words } = useClass();
  const { learner = "" } = useParams();
  const name = useLearners().data?.learners.find((each) => each.id === learner)?.name;
  const path = { id, learner };
  const query = useRead(["learner map", path], () =>
    api.GET("/api/v1/classes/{id}/learners/{learner}/map", { params: { path } }),
  );
  return (
    <Section
      title={name ? `${name}’s map` : "Map"}
      note={`The maths skills, and the documents that are shared with this ${words.group}. Their own documents and chats are not shown.`}
    >
      <MoreAbout learner={learner} here="map" />
      <Loaded query={query}>
        {(map) => <Atlas map={map} panel={(concept, open) => <Concept {...{ path, concept, open }} />} />}
      </Loaded>
    </Section>
  );
}

function Concept({
  path,
  concept,
  open,
}: {
  path: { id: string; learner: string };
  concept: string;
  open: (id: string) => void;
}) {
  const query = useRead(["learner concept", path, concept], () =>
    api.GET("/api/v1/classes/{id}/learners/{learner}/map/concept", { params: { path, query: { concept } } }),
  );
  return <Loaded query={query}>{(shown) => <Detail concept={shown} open={open} />}</Loaded>;
}
