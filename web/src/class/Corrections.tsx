import { useState } from "react";
import { ApiError, api } from "../api/client";
import { change } from "../api/queries";
import type { Difficulty, Schemas } from "../api/types";
import { Cancel, Opener } from "../ui/Dialog";
import { Area, Check, Field, Options, Select } from "../ui/form/Field";
import { Form, type Values } from "../ui/form/Form";
import { stepsHelp } from "../ui/keys";
import { difficulties, otherCategories, SkillOptions } from "../ui/SkillOptions";
import { ofRecord, useClass } from "./context";

type Props = { record: Schemas["Transcript"] };

export function CorrectTags({ record }: Props) {
  const request = ofRecord(useClass().id, record.id);
  const [kind, setKind] = useState(record.tags?.skill ?? record.tags?.category ?? "other");
  const send = (value: Values) => {
    const body = {
      [kind in otherCategories ? "category" : "skill"]: kind,
      difficulty: value("difficulty") as Difficulty,
    };
    return change(api.PUT("/api/v1/classes/{id}/records/{problem}/tags", { ...request, body }));
  };
  return (
    <Opener name="Correct the tags" title="Correct the tags">
      {(close) => (
        <Form action="Save" send={(value) => send(value).then(close)} beside={<Cancel onClick={close} />}>
          <Select label="Skill" value={kind} onChange={({ target }) => setKind(target.value)}>
            <Options of={otherCategories} />
            <SkillOptions />
          </Select>
          <Select name="difficulty" label="Difficulty" defaultValue={record.tags?.difficulty}>
            <Options of={difficulties} />
          </Select>
        </Form>
      )}
    </Opener>
  );
}

export function CorrectKey({ record }: Props) {
  const request = ofRecord(useClass().id, record.id);
  const [disputed, setDisputed] = useState(false);
  const send = (value: Values) =>
    change(
      api.PUT("/api/v1/classes/{id}/records/{problem}/key", {
        ...request,
        body: { answer: value("answer"), steps: value("steps"), overrule: value("overrule") === "on" },
      }),
    ).catch((error) => {
      if (error instanceof ApiError && error.status === 409) setDisputed(true);
      throw error;
    });
  return (
    <Opener name="Correct the key" title="Correct the key" wide>
      {(close) => (
        <Form action="Save" send={(value) => send(value).then(close)} beside={<Cancel onClick={close} />}>
          <p className="text-pencil">
            If {record.learner} had already reached your answer, the problem counts as solved. If not, they
            are told, and start it again. In set work, a new answer goes to everyone.
          </p>
          <Field
            name="answer"
            label="Answer"
            defaultValue={record.answer?.text}
            autoComplete="off"
            required
          />
          <Area
            name="steps"
            label="Steps"
            help={stepsHelp}
            defaultValue={record.key_steps.join("\n")}
            rows={4}
          />
          {disputed && (
            <Check
              name="overrule"
              label="Overrule Meno"
              help="Give the steps too, or Meno cannot follow the working. To undo it, enter Meno’s answer again."
            />
          )}
        </Form>
      )}
    </Opener>
  );
}
