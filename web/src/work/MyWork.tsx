import { useNavigate } from "react-router";
import { answer, api } from "../api/client";
import type { Schemas } from "../api/types";
import { Choices } from "../teach/Choices";
import { Action } from "../ui/form/Action";
import { Item, Paged } from "../ui/Loaded";
import { Parts } from "../ui/Parts";
import { Badge, Section, Sheet } from "../ui/Sheet";
import { Due } from "./Due";
import { doneOf, useMyWork, useSetExercises } from "./WorkNote";

export function ItemName({ item }: { item: Schemas["WorkItem"] }) {
  return (
    <div className="relative flex items-baseline gap-3 font-serif text-lg">
      <span className="shrink-0 text-pencil">{item.position}.</span>
      <div className="min-w-0">{item.problem ? <Parts parts={item.problem.parts} /> : item.skill}</div>
    </div>
  );
}

const ways = { not_started: "Start", started: "Carry on", stuck: "Carry on", done: "Look back" };

export function MyWork() {
  const navigate = useNavigate();
  const exercises = useSetExercises();
  const start = async (id: string, position: number) => {
    const problem = await answer(
      api.POST("/api/v1/me/assignments/{id}/problems/{position}", { params: { path: { id, position } } }),
    );
    navigate(`/problems/${problem.id}`);
  };

  return (
    <Sheet title="Your set work">
      {exercises.length > 0 && (
        <Section title="Python">
          <Choices exercises={exercises} />
        </Section>
      )}
      <Paged query={useMyWork()} empty={exercises.length === 0 && "You have not been set any work."}>
        {({ assignments }) =>
          assignments.map((work) => (
            <li key={work.id} className="py-5">
              <Section
                title={work.title}
                note={
                  <>
                    {work.class_name} · {doneOf(work)} of {work.problems} done
                    <Due at={work.due_at} done={doneOf(work) === work.problems} />
                  </>
                }
              >
                <ul>
                  {work.items.map((item, index) => {
                    const state = work.attempts[index]?.state ?? "not_started";
                    return (
                      <Item
                        key={item.position}
                        buttons={
                          <>
                            {state === "done" && <Badge tone="right">Done</Badge>}
                            <Action
                              label={`${ways[state]}: problem ${item.position}`}
                              className={state === "done" ? "" : "button-primary"}
                              run={() => start(work.id, item.position)}
                            >
                              {ways[state]}
                            </Action>
                          </>
                        }
                      >
                        <ItemName item={item} />
                      </Item>
                    );
                  })}
                </ul>
              </Section>
            </li>
          ))
        }
      </Paged>
    </Sheet>
  );
}
