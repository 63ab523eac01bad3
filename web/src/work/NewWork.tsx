import { useState } from "react";
import { useNavigate } from "react-router";
import { answer, api } from "../api/client";
import { byId } from "../api/queries";
import type { Difficulty, Schemas } from "../api/types";
import { useClass } from "../class/context";
import { Area, Field, Options, Select } from "../ui/form/Field";
import { Form, type Values } from "../ui/form/Form";
import { stepsHelp } from "../ui/keys";
import { Buttons, Section } from "../ui/Sheet";
import { difficulties, SkillOptions } from "../ui/SkillOptions";
import { dateOf, endOfDay, isPast } from "../ui/time";

type Part = { key: number; own: boolean };

export const headingOf = (value: Values) => ({ title: value("title"), due_at: endOfDay(value("due")) });

export function HeadingFields({ title, due_at }: { title?: string; due_at?: string }) {
  return (
    <div className="grid gap-4 sm:grid-cols-[2fr_1fr]">
      <Field name="title" label="Title" defaultValue={title} maxLength={80} autoComplete="off" required />
      <Field
        name="due"
        label="Due (optional)"
        type="date"
        min={dateOf(isPast(due_at) ? due_at : new Date().toISOString())}
        max="9999-12-30"
        defaultValue={dateOf(due_at)}
      />
    </div>
  );
}

function read(value: Values, { key, own }: Part): Schemas["WorkPart"] {
  const field = (name: string) => value(`${name}-${key}`);
  if (own) return { text: field("text"), answer: field("answer"), steps: field("steps") };
  return {
    skill: field("skill"),
    difficulty: field("difficulty") as Difficulty,
    count: Number(field("count")),
  };
}

export function NewWork() {
  const { id, base } = useClass();
  const navigate = useNavigate();
  const [parts, setParts] = useState<Part[]>([]);
  const add = (own: boolean) => setParts([...parts, { key: (parts.at(-1)?.key ?? 0) + 1, own }]);

  const send = async (value: Values) => {
    const body = { ...headingOf(value), parts: parts.map((part) => read(value, part)) };
    const made = await answer(api.POST("/api/v1/classes/{id}/assignments", { ...byId(id), body }));
    navigate(`${base}/work/${made.id}`, { replace: true });
  };

  return (
    <Section title="Set work" note="For a skill, everyone gets their own numbers.">
      <Form action="Set this work" send={send}>
        <HeadingFields />
        {parts.map((part, index) => (
          <fieldset key={part.key} className="card grid min-w-0 grid-cols-1 gap-3">
            <legend className="caption px-1 text-pencil">Part {index + 1}</legend>
            {part.own ? <OwnProblem at={part.key} /> : <SkillProblems at={part.key} />}
            <button
              type="button"
              className="link min-h-8 justify-self-start"
              onClick={() => setParts(parts.filter((other) => other !== part))}
            >
              Remove part {index + 1}
            </button>
          </fieldset>
        ))}
        <Buttons>
          <button type="button" className="button" onClick={() => add(false)}>
            Add a skill
          </button>
          <button type="button" className="button" onClick={() => add(true)}>
            Add my own problem
          </button>
        </Buttons>
      </Form>
    </Section>
  );
}

function SkillProblems({ at }: { at: number }) {
  return (
    <>
      <Select name={`skill-${at}`} label="Skill" autoFocus required>
        <option value="">Choose one</option>
        <SkillOptions />
      </Select>
      <div className="grid grid-cols-2 gap-3">
        <Select name={`difficulty-${at}`} label="Difficulty">
          <Options of={difficulties} />
        </Select>
        <Field
          name={`count-${at}`}
          label="How many"
          type="number"
          min={1}
          max={20}
          defaultValue={3}
          required
        />
      </div>
    </>
  );
}

function OwnProblem({ at }: { at: number }) {
  return (
    <>
      <Area name={`text-${at}`} label="Problem" rows={2} maxLength={4000} autoFocus required />
      <Field
        name={`answer-${at}`}
        label="Answer"
        help="You may leave this empty. A word problem needs it, unless a model is connected. Where Meno can work a problem itself, it checks your answer and uses its own steps."
        autoComplete="off"
      />
      <Area name={`steps-${at}`} label="Steps" help={stepsHelp} rows={2} />
    </>
  );
}
