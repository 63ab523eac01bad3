import { useState } from "react";
import { Link } from "react-router";
import { api } from "../../api/client";
import { usePages } from "../../api/queries";
import { useClass, useLearners } from "../../class/context";
import { Check, Select } from "../../ui/form/Field";
import { Item, Paged } from "../../ui/Loaded";
import { Badge, Section } from "../../ui/Sheet";
import { moment } from "../../ui/time";
import { useExercises } from "../api";
import { ExerciseOptions } from "./SetExercises";

export function Logs() {
  const { id, base, words } = useClass();
  const [filter, setFilter] = useState({ learner: "", exercise: "" });
  const [choices, setChoices] = useState({ consented: false, pseudonyms: true });
  const query = usePages(["peer logs", id, filter], (cursor) =>
    api.GET("/api/v1/classes/{id}/peer-sessions", { params: { path: { id }, query: { ...filter, cursor } } }),
  );
  const search = new URLSearchParams({
    exercise: filter.exercise,
    consented: String(choices.consented),
    pseudonyms: String(choices.pseudonyms),
  });

  return (
    <>
      <div className="grid grid-cols-1 gap-4 sm:grid-cols-2">
        <Select label="Who" onChange={({ target }) => setFilter({ ...filter, learner: target.value })}>
          <option value="">All {words.learners}</option>
          {useLearners().data?.learners.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </Select>
        <Select label="Exercise" onChange={({ target }) => setFilter({ ...filter, exercise: target.value })}>
          <option value="">Any</option>
          <ExerciseOptions exercises={useExercises().data?.exercises ?? []} />
        </Select>
      </div>
      <Paged
        query={query}
        empty={
          filter.learner || filter.exercise ? "No logs match." : "Nobody has started a Python exercise yet."
        }
      >
        {({ sessions }) =>
          sessions.map(({ id, learner, title, worked_at, completed_at, latest }) => (
            <Item
              key={id}
              buttons={
                <Badge tone={completed_at ? "right" : "plain"}>
                  {completed_at ? "Complete" : latest ? "Started" : "Started again"}
                </Badge>
              }
            >
              <Link to={`${base}/python/logs/${id}`} className="link font-semibold">
                {learner}: {title}
              </Link>
              <p className="text-pencil text-sm">{moment(worked_at)}</p>
            </Item>
          ))
        }
      </Paged>
      <Section
        title="Export"
        note={`The full logs of all ${words.learners}, for the exercise chosen above. What they typed is left as it is, and may hold names.`}
      >
        <div>
          <Check
            label="Pseudonyms in place of names"
            checked={choices.pseudonyms}
            onChange={({ target }) => setChoices({ ...choices, pseudonyms: target.checked })}
          />
          <Check
            label="Only those who agreed to the study"
            checked={choices.consented}
            onChange={({ target }) => setChoices({ ...choices, consented: target.checked })}
          />
        </div>
        <a
          href={`/api/v1/classes/${id}/peer-sessions.yaml?${search}`}
          download
          className="button justify-self-start"
        >
          Logs (YAML)
        </a>
      </Section>
    </>
  );
}
