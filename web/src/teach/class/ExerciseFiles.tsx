import { Link, useNavigate } from "react-router";
import { api } from "../../api/client";
import { byId, change, useRead } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { useClass } from "../../class/context";
import { Action } from "../../ui/form/Action";
import { Field } from "../../ui/form/Field";
import { Form } from "../../ui/form/Form";
import { Item, List, Loaded } from "../../ui/Loaded";
import { Badge, Section } from "../../ui/Sheet";

export function ExerciseFiles() {
  const base = `${useClass().base}/python/files`;
  const navigate = useNavigate();
  const query = useRead(["exercise files"], () => api.GET("/api/v1/exercise-files"));
  const upload = async (form: HTMLFormElement) => {
    const { id } = await change(
      api.POST("/api/v1/exercises", { body: { file: "" }, bodySerializer: () => new FormData(form) }),
    );
    navigate(`${base}/${id}`);
  };

  return (
    <>
      <Loaded query={query}>
        {({ files }) => (
          <List empty="You have no exercises of your own yet.">
            {files.map(({ id, title, origin, path, own, ready, faults }) => (
              <Item
                key={id ?? origin + path}
                buttons={
                  id && (
                    <>
                      <Link to={`${base}/${id}`} aria-label={`Open ${title}`} className="button">
                        Open
                      </Link>
                      {own && (
                        <Action
                          label={`Delete ${title}`}
                          ask={{
                            title: `Delete “${title}”?`,
                            text: "Work that was started on it stays.",
                            action: "Delete",
                          }}
                          run={() => change(api.DELETE("/api/v1/exercises/{id}", byId(id)))}
                        >
                          Delete
                        </Action>
                      )}
                    </>
                  )
                }
              >
                <p className="font-medium font-serif text-lg">
                  {title ?? (path || `The ${origin}`)}{" "}
                  {id && !ready && <Badge tone="gold">Open it once to make it ready</Badge>}
                  {!id && <Badge tone="wrong">Cannot be used</Badge>}
                </p>
                <p className="text-pencil text-sm">{[origin, path].filter(Boolean).join(" · ")}</p>
                <Faults faults={faults} />
              </Item>
            ))}
          </List>
        )}
      </Loaded>
      <Section
        title="Upload an exercise"
        note="All your classes will see it. A file with the name of an earlier one becomes its new version."
      >
        <Form
          action="Upload"
          send={(_, form) => upload(form)}
          beside={
            <Link to={`${base}/square-tiles`} className="link">
              See an example to copy
            </Link>
          }
        >
          <Field label="Markdown file" name="file" type="file" accept=".md,.markdown,.txt" required />
          <Field label="Module (optional)" help="Its heading in the picker." name="module" maxLength={80} />
        </Form>
      </Section>
    </>
  );
}

export function Faults({ faults }: { faults: Schemas["ExerciseFault"][] }) {
  return faults.map(({ line, message }) => (
    <p key={line + message} className="wrap-anywhere text-wrong">
      {line > 0 && <b>Line {line}: </b>}
      {message}
    </p>
  ));
}
