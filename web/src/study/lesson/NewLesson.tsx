import { useQuery } from "@tanstack/react-query";
import { useId, useState } from "react";
import { Link, useNavigate, useSearchParams } from "react-router";
import { answer, api } from "../../api/client";
import { useSkills } from "../../api/practice";
import { byId, change } from "../../api/queries";
import { useStatus } from "../../api/session";
import { Care } from "../../ui/Care";
import { Check, Field, Select } from "../../ui/form/Field";
import { Form, type Values } from "../../ui/form/Form";
import { flatten } from "../api";
import { useShelf } from "../Shelf";

export const modes = {
  learn: ["Learn", "From the start, in friendly words."],
  revise: ["Revise", "The key points, as a list."],
  professional: ["Professional", "Precise, for using it at work."],
} as const;

export function NewLesson() {
  const status = useStatus();
  const navigate = useNavigate();
  const [document, setDocument] = useState(useSearchParams()[0].get("document") ?? "");
  const [care, setCare] = useState<string>();
  const books = useShelf().data?.pages.flatMap((page) => page.documents) ?? [];
  const book = useQuery({
    queryKey: ["document", document],
    queryFn: () => answer(api.GET("/api/v1/documents/{id}", byId(document))),
    enabled: document !== "",
  }).data;

  const send = async (value: Values) => {
    const mode = value("mode") as keyof typeof modes;
    const body = {
      topic: value("topic"),
      document,
      section: value("section"),
      mode,
      age: Number(value("age")) || undefined,
    };
    const made = await change(api.POST("/api/v1/lessons", { body }));
    setCare(made.care);
    if (made.lesson) await navigate(`/study/lessons/${made.lesson.id}`);
  };

  return (
    <Form action="Teach me" send={send}>
      <Select label="Teach from" value={document} onChange={({ target }) => setDocument(target.value)}>
        <option value="">A topic that I name</option>
        {[...(book && !books.some(({ id }) => id === book.id) ? [book] : []), ...books]
          .filter(({ status }) => status === "ready")
          .map(({ id, title }) => (
            <option key={id} value={id}>
              {title}
            </option>
          ))}
      </Select>
      {document ? (
        <Select key={document} name="section" label="Section">
          <option value="">All of it</option>
          {flatten(book?.outline ?? []).map(({ id, title, depth }) => (
            <option key={id} value={id}>
              {"\u2003".repeat(depth) + title}
            </option>
          ))}
        </Select>
      ) : (
        <Topic anything={Boolean(status?.model)} />
      )}
      {status?.model && (
        <Field
          name="age"
          label="Age"
          help="Optional. It sets how simply an AI model writes."
          type="number"
          min={4}
          max={120}
          className="max-w-24"
          defaultValue={status?.account?.age || ""}
        />
      )}
      <fieldset>
        <legend className="font-semibold">Kind of lesson</legend>
        {Object.entries(modes).map(([mode, [name, help]]) => (
          <Check
            key={mode}
            type="radio"
            name="mode"
            value={mode}
            label={name}
            help={help}
            defaultChecked={mode === "learn"}
          />
        ))}
      </fieldset>
      {care && <Care text={care} />}
    </Form>
  );
}

function Topic({ anything }: { anything: boolean }) {
  const list = useId();
  const names = new Set(useSkills().data?.categories.flatMap(({ skills }) => skills.map(({ name }) => name)));
  const help = anything ? (
    "Any subject."
  ) : (
    <>
      Meno can teach its maths skills, and what is in your library. Other topics need an AI model:{" "}
      <Link to="/model" className="link">
        how to connect one
      </Link>
      .
    </>
  );
  return (
    <>
      <Field
        name="topic"
        label="Topic"
        help={help}
        placeholder="Dividing fractions"
        list={list}
        required
        maxLength={200}
        autoComplete="off"
      />
      <datalist id={list}>
        {[...names].map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </>
  );
}
