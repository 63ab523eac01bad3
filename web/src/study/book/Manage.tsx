import { useNavigate } from "react-router";
import { answer, api } from "../../api/client";
import { byId, change, useRead } from "../../api/queries";
import { queryClient } from "../../api/queryClient";
import { teaches, useStatus } from "../../api/session";
import { Action } from "../../ui/form/Action";
import { Check, Field } from "../../ui/form/Field";
import { Form } from "../../ui/form/Form";
import { Empty, Loaded } from "../../ui/Loaded";
import { Buttons, Section } from "../../ui/Sheet";
import { type Book, flatten, ranges } from "../api";

export function Manage({ book }: { book: Book }) {
  const navigate = useNavigate();
  const mayShare = teaches(useStatus()?.account) && book.status === "ready";
  const remove = async () => {
    await answer(api.DELETE("/api/v1/documents/{id}", byId(book.id)));
    await navigate("/study", { replace: true });
    queryClient.removeQueries({ queryKey: ["document", book.id] });
    await queryClient.invalidateQueries({ queryKey: ["documents"] });
  };
  const text = `Every chat, lesson, summary, card and quiz made from it goes too${book.classes.length > 0 ? ", your learners’ included" : ""}.`;
  return (
    <>
      {book.status !== "failed" && (
        <Form
          action="Rename"
          done="Renamed."
          send={(value) =>
            change(api.PATCH("/api/v1/documents/{id}", { ...byId(book.id), body: { title: value("title") } }))
          }
        >
          <Field name="title" label="Title" required maxLength={120} defaultValue={book.title} />
        </Form>
      )}
      {mayShare && <Share book={book} />}
      <Buttons>
        <Action ask={{ title: `Delete “${book.title}”?`, text, action: "Delete" }} run={remove}>
          Delete this document
        </Action>
      </Buttons>
    </>
  );
}

function Share({ book }: { book: Book }) {
  const query = useRead(["classes"], () => api.GET("/api/v1/classes"));
  const found = flatten(book.outline).filter(({ answers }) => answers);
  const answers = found
    .map(({ page, last_page: last }) => (page === last ? page : `${page}-${last}`))
    .join(", ");
  const shares = (page: number) => found.some((each) => each.page <= page && page <= each.last_page);
  const neighbours = flatten(book.outline)
    .filter(
      (each, at, all) =>
        (all[at + 1]?.depth ?? 0) <= each.depth && shares(each.page) !== shares(each.last_page),
    )
    .map(({ title }) => `“${title}”`)
    .join(", ");
  const isNew = book.classes.length === 0 && book.hidden.length === 0;
  return (
    <Section
      title="Share with a class"
      note="They can read it and study from it. What each of them makes of it stays their own."
    >
      <Loaded query={query}>
        {({ classes }) =>
          classes.length === 0 ? (
            <Empty>You have no classes yet.</Empty>
          ) : (
            <Form
              action="Save"
              done="Saved."
              send={(value) => {
                const body = {
                  classes: classes.map(({ id }) => id).filter((id) => value(id)),
                  hidden: value("hidden"),
                };
                return change(api.PATCH("/api/v1/documents/{id}", { ...byId(book.id), body }));
              }}
            >
              <div>
                {classes.map(({ id, name }) => (
                  <Check key={id} name={id} label={name} defaultChecked={book.classes.includes(id)} />
                ))}
              </div>
              <Field
                name="hidden"
                label="Pages to hide"
                help={`Counted from the file’s first page, such as 12, 90-117.${answers && ` The answers seem to be on ${answers}.`}${neighbours && ` Hiding those also hides part of ${neighbours}.`}`}
                defaultValue={isNew ? answers : ranges(book.hidden)}
              />
            </Form>
          )
        }
      </Loaded>
    </Section>
  );
}
