import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { Link, useLocation } from "react-router";
import { api } from "../../api/client";
import { byId, change } from "../../api/queries";
import { useClass, useLearners } from "../../class/context";
import { Failure } from "../../ui/Failure";
import { Action } from "../../ui/form/Action";
import { Field, Options, Select } from "../../ui/form/Field";
import { Form } from "../../ui/form/Form";
import { List } from "../../ui/Loaded";
import { Badge, Buttons, Section } from "../../ui/Sheet";
import { asParts, type ClassSet, type Script } from "../api";
import { Files, useFiles } from "../Files";
import { Standing } from "../Standing";
import { Pages, Troubles } from "../Troubles";

export function Scripts({ set }: { set: ClassSet }) {
  const { words, archived } = useClass();
  const absent = useLearners().data?.learners.filter(
    ({ id }) => !set.scripts.some((script) => script.learner_id === id),
  );
  return (
    <>
      {set.scripts.length > 0 && (
        <Section
          title="Whose paper is which"
          note={absent && absent.length > 0 && `With no paper: ${absent.map(({ name }) => name).join(", ")}.`}
        >
          <List>
            {set.scripts.map((script) => (
              <Row key={script.id} script={script} />
            ))}
          </List>
        </Section>
      )}
      {!archived && (
        <Section
          title={`Add the ${words.learners}’ papers`}
          note="Each is matched by the name on it, or by its file’s name."
        >
          <Add set={set.id} />
        </Section>
      )}
    </>
  );
}

function Row({ script }: { script: Script }) {
  const { id, file, status, written_name: written, learner_id: learner = "" } = script;
  const { pathname } = useLocation();
  const roll = useLearners().data?.learners ?? [];
  const match = useMutation({
    mutationFn: (to: string) =>
      change(api.PUT("/api/v1/gradings/{id}/learner", { ...byId(id), body: { learner: to } })),
  });
  return (
    <li className="grid grid-cols-1 gap-2 py-3">
      <div className="grid grid-cols-1 items-center gap-x-4 gap-y-2 sm:grid-cols-[minmax(0,1fr)_14rem]">
        <div className="wrap-anywhere">
          <Link to={`/grade/papers/${id}`} state={{ marking: pathname }} className="link font-serif text-lg">
            {file}
          </Link>
          {written && <span className="text-pencil"> signed “{written}”</span>}
          <p className="flex flex-wrap items-center gap-2">
            <Standing of={script} />
            {script.released && <Badge tone="right">Released</Badge>}
          </p>
        </div>
        <select
          aria-label={`Whose is ${file}?`}
          className="field"
          value={match.isPending ? match.variables : learner}
          onChange={({ target }) => match.mutate(target.value)}
        >
          <option value="">Nobody yet</option>
          <Options of={Object.fromEntries(roll.map((each) => [each.id, each.name]))} />
        </select>
      </div>
      {match.error && <Failure message={match.error.message} />}
      {script.care && (
        <Failure message="Words on this paper may be a sign of harm. Please read it yourself." />
      )}
      <Troubles grading={script} />
      {(!learner || status === "failed") && (
        <Buttons>
          <Pages grading={script} />
          <Action
            label={`Remove ${file}`}
            className="button-quiet"
            run={() => change(api.DELETE("/api/v1/gradings/{id}", byId(id)))}
            ask={{ title: `Remove ${file}?`, text: "The other papers stay as they are.", action: "Remove" }}
          >
            Remove
          </Action>
        </Buttons>
      )}
    </li>
  );
}

const cuts = {
  "": "A file for each learner",
  pages_each: "One scan, the same pages each",
  first_pages: "One scan, of different lengths",
};

function Add({ set }: { set: string }) {
  const { files, onChange } = useFiles();
  const [cut, setCut] = useState("");
  const post = (parts: Record<string, string | File[]>) =>
    change(api.POST("/api/v1/papers/{id}/scripts", { ...byId(set), ...asParts(parts) }));
  // Separate files go one at a time, so that one that is refused holds up no other, and stays in the list.
  const send = async (where: string) => {
    if (files.length === 0) throw new Error("Choose the papers first.");
    const refused: { pile: File[]; why: string }[] = [];
    for (const pile of cut ? [files] : files.map((file) => [file])) {
      await post({ answers: pile, [cut]: where }).catch((error: Error) =>
        refused.push({ pile, why: `${pile[0]?.name}: ${error.message}` }),
      );
    }
    onChange(refused.flatMap(({ pile }) => pile));
    if (refused.length > 0) throw new Error(refused.map(({ why }) => why).join(" "));
  };
  return (
    <Form action="Add them" send={(value) => send(value("where"))}>
      <Files label="The papers" {...{ files, onChange }} />
      <div className="grid grid-cols-1 gap-4 sm:grid-cols-2">
        <Select label="How they come" value={cut} onChange={({ target }) => setCut(target.value)}>
          <Options of={cuts} />
        </Select>
        {cut === "pages_each" && (
          <Field name="where" type="number" required min={1} max={200} label="Pages for each" />
        )}
        {cut === "first_pages" && (
          <Field name="where" required label="The page that each starts on" placeholder="1, 3, 6" />
        )}
      </div>
    </Form>
  );
}
