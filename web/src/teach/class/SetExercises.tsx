import { useQuery } from "@tanstack/react-query";
import { Link } from "react-router";
import { answer, api } from "../../api/client";
import { byId, change } from "../../api/queries";
import { useStatus } from "../../api/session";
import type { Schemas } from "../../api/types";
import { useClass } from "../../class/context";
import { Action } from "../../ui/form/Action";
import { Field, Select } from "../../ui/form/Field";
import { Form } from "../../ui/form/Form";
import { Item, List, Loaded } from "../../ui/Loaded";
import { Badge, Section } from "../../ui/Sheet";
import { endOfDay } from "../../ui/time";
import { Due } from "../../work/Due";
import { type Choice, useExercises } from "../api";
import { Fold } from "../Statement";

const route = "/api/v1/classes/{id}/exercises/{exercise}";
const statuses = { not_started: "Not started", started: "Started", complete: "Complete" };

export function SetExercises() {
  const { id, archived } = useClass();
  const exercises = useExercises();
  const model = useStatus()?.model;
  const query = useQuery({
    queryKey: ["set exercises", id],
    queryFn: () => answer(api.GET("/api/v1/classes/{id}/exercises", byId(id))),
    refetchInterval: 10_000,
  });
  return (
    <>
      <Loaded query={query}>
        {({ exercises }) => (
          <List empty="No Python exercise has been set. Learners can still pick their own, under Teach.">
            {exercises.map((exercise) => (
              <SetExercise key={exercise.id} exercise={exercise} />
            ))}
          </List>
        )}
      </Loaded>
      {!archived && (
        <Section
          title="Set an exercise"
          note="In Teach, they learn Python by teaching Pip, a computer classmate who believes some wrong things. To change an exercise’s date, set it again."
        >
          <Loaded query={exercises}>
            {({ exercises }) => (
              <Form
                action="Set it"
                send={(value) =>
                  change(
                    api.PUT(route, {
                      params: { path: { id, exercise: value("exercise") } },
                      body: { due_at: endOfDay(value("due")) },
                    }),
                  )
                }
              >
                <Select label="Exercise" name="exercise">
                  <ExerciseOptions
                    exercises={exercises.filter(({ ready, needs_model }) => ready && (model || !needs_model))}
                  />
                </Select>
                <Field label="Due (optional)" name="due" type="date" />
              </Form>
            )}
          </Loaded>
        </Section>
      )}
    </>
  );
}

export function ExerciseOptions({ exercises }: { exercises: Choice[] }) {
  return [...new Set(exercises.map(({ module }) => module))].map((module) => (
    <optgroup key={module} label={module}>
      {exercises
        .filter((exercise) => exercise.module === module)
        .map(({ id, title }) => (
          <option key={id} value={id}>
            {title}
          </option>
        ))}
    </optgroup>
  ));
}

function SetExercise({ exercise }: { exercise: Schemas["PeerSetExercise"] }) {
  const { id, base } = useClass();
  const { title, learners } = exercise;
  const done = learners.filter(({ status }) => status === "complete").length;
  return (
    <Item
      buttons={
        <Action
          label={`Withdraw ${title}`}
          run={() => change(api.DELETE(route, { params: { path: { id, exercise: exercise.id } } }))}
        >
          Withdraw
        </Action>
      }
    >
      <p>
        <Link
          to={`/teach/${encodeURIComponent(exercise.id)}`}
          className="font-medium font-serif text-lg hover:underline"
        >
          {title}
        </Link>
        <Due at={exercise.due_at} done={done === learners.length} />
      </p>
      <Fold name={`${done} of ${learners.length} complete`}>
        <ul className="grid gap-1.5">
          {learners.map(({ learner_id, name, status, session_id }) => (
            <li key={learner_id}>
              {session_id ? (
                <Link to={`${base}/python/logs/${session_id}`} className="link">
                  {name}
                </Link>
              ) : (
                name
              )}{" "}
              <Badge tone={status === "complete" ? "right" : status === "started" ? "accent" : "plain"}>
                {statuses[status]}
              </Badge>
            </li>
          ))}
        </ul>
      </Fold>
    </Item>
  );
}
