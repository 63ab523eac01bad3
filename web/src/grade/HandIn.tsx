import { Link, useNavigate } from "react-router";
import { answer, api } from "../api/client";
import { usePages } from "../api/queries";
import { useStatus } from "../api/session";
import { Area } from "../ui/form/Field";
import { Form } from "../ui/form/Form";
import { Item, Paged } from "../ui/Loaded";
import { Section } from "../ui/Sheet";
import { day } from "../ui/time";
import { asParts, type Summary } from "./api";
import { Files, useFiles } from "./Files";
import { Standing } from "./Standing";

export function HandIn() {
  const status = useStatus();
  const navigate = useNavigate();
  const [questions, answers, key] = [useFiles(), useFiles(), useFiles()];
  const list = usePages(["gradings"], (cursor) =>
    api.GET("/api/v1/gradings", { params: { query: { cursor } } }),
  );
  return (
    <>
      <Form
        action="Mark it"
        send={async (value) => {
          if (questions.files.length + answers.files.length === 0) throw new Error("Choose the paper first.");
          const parts = {
            questions: questions.files,
            answers: answers.files,
            key: key.files,
            key_text: value("key_text"),
          };
          navigate(`/grade/papers/${(await answer(api.POST("/api/v1/gradings", asParts(parts)))).id}`);
        }}
      >
        <div className="grid grid-cols-1 gap-4 sm:grid-cols-2">
          <Files label="The questions" help="Or one paper with both." {...questions} />
          <Files label="Your answers" help="Numbered, in any order." {...answers} />
        </div>
        {status?.may_set_keys && <KeyFields files={key} />}
        <ModelNote />
      </Form>
      <Section title="Your marked papers">
        <Paged query={list} empty="Nothing has been marked yet.">
          {({ gradings }) => gradings.map((grading) => <Entry key={grading.id} grading={grading} />)}
        </Paged>
      </Section>
    </>
  );
}

export function KeyFields({ files }: { files: ReturnType<typeof useFiles> }) {
  return (
    <details>
      <summary className="link min-h-touch cursor-pointer content-center">Add a key or rubric</summary>
      <div className="grid grid-cols-1 gap-4 sm:grid-cols-2">
        <Area
          name="key_text"
          rows={4}
          label="Type the key"
          help="Such as “2. 12 cm; 1 mark for the method”. No learner sees it."
        />
        <Files label="Or send it" help="Numbered as the questions are." {...files} />
      </div>
    </details>
  );
}

export function ModelNote() {
  const status = useStatus();
  return (
    <p className="text-pencil text-sm">
      {status?.vision ? (
        "Typed maths is marked by Meno itself. Photos and scans go to an AI model, with any name written on them. Each page and each question counts towards the daily limit on AI use. "
      ) : (
        <>
          Typed maths is marked by Meno itself. Handwriting needs an AI model that can see:{" "}
          <Link to="/model" className="link">
            how to connect one
          </Link>
          .{" "}
        </>
      )}
      {status?.who_can_read.replace("chats", "papers")}
    </p>
  );
}

export function Entry({ grading, marking }: { grading: Summary; marking?: string }) {
  const { id, title, learner } = grading;
  return (
    <Item buttons={<Standing of={grading} />}>
      <Link to={`/grade/papers/${id}`} state={{ marking }} className="link font-serif text-lg">
        {learner ? `${learner}: ${title}` : title}
      </Link>
      <p className="text-pencil text-sm">
        {day(grading.created_at)}
        {grading.from_class && " · From your class"}
      </p>
    </Item>
  );
}
