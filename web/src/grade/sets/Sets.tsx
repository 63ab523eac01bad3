import { Link, useNavigate } from "react-router";
import { answer, api } from "../../api/client";
import { byId, usePages } from "../../api/queries";
import { useClass } from "../../class/context";
import { Field } from "../../ui/form/Field";
import { Form } from "../../ui/form/Form";
import { Item, Paged } from "../../ui/Loaded";
import { counted } from "../../ui/plural";
import { Section } from "../../ui/Sheet";
import { day } from "../../ui/time";
import { asParts } from "../api";
import { Files, useFiles } from "../Files";
import { Entry, KeyFields } from "../HandIn";

export function Sets() {
  const { id, base, words, archived } = useClass();
  const page = (cursor?: string) => ({ params: { path: { id }, query: { cursor } } });
  const sets = usePages(["class sets", id], (cursor) => api.GET("/api/v1/classes/{id}/papers", page(cursor)));
  const own = usePages(["handed in", id], (cursor) => api.GET("/api/v1/classes/{id}/gradings", page(cursor)));
  return (
    <>
      {!archived && <NewSet />}
      <Section title="Sets of papers">
        <Paged query={sets} empty="No set has been marked yet.">
          {(shown) =>
            shown.sets.map((set) => (
              <Item key={set.id}>
                <Link to={`${base}/marking/${set.id}`} className="link font-serif text-lg">
                  {set.title}
                </Link>
                <p className="text-pencil text-sm">
                  {day(set.created_at)} · {counted(set.papers, "paper")}, {set.released} released
                </p>
              </Item>
            ))
          }
        </Paged>
      </Section>
      <Section
        title={`Handed in by ${words.learners}`}
        note="What they had marked by themselves. You can change any mark."
      >
        <Paged query={own} empty="Nobody has handed a paper in.">
          {({ gradings }) =>
            gradings.map((grading) => (
              <Entry key={grading.id} grading={grading} marking={`${base}/marking`} />
            ))
          }
        </Paged>
      </Section>
    </>
  );
}

function NewSet() {
  const { id, base } = useClass();
  const navigate = useNavigate();
  const [questions, key] = [useFiles(), useFiles()];
  return (
    <Section
      title="Mark a set of papers"
      note="Start with the question paper. The answers come next, and you see any cost before it is spent."
    >
      <Form
        action="Next"
        send={async (value) => {
          if (questions.files.length === 0) throw new Error("Choose the question paper first.");
          const parts = {
            title: value("title"),
            questions: questions.files,
            key: key.files,
            key_text: value("key_text"),
          };
          const set = await answer(
            api.POST("/api/v1/classes/{id}/papers", { ...byId(id), ...asParts(parts) }),
          );
          navigate(`${base}/marking/${set.id}`);
        }}
      >
        <div className="grid grid-cols-1 gap-4 sm:grid-cols-2">
          <Files label="The question paper" {...questions} />
          <Field name="title" label="Title" maxLength={80} placeholder="The file’s name" />
        </div>
        <KeyFields files={key} />
      </Form>
    </Section>
  );
}
