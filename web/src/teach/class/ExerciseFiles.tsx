import { Link, useNavigate } from "react-router";
import { answer, api } from "../../api/client";
import { byId, change, useRead } from "../../api/queries";
import { useStatus } from "../../api/session";
import type { Schemas } from "../../api/types";
import { useClass } from "../../class/context";
import { asParts } from "../../grade/api";
import { PythonProgress } from "../../python";
import { Action } from "../../ui/form/Action";
import { Field } from "../../ui/form/Field";
import { Form } from "../../ui/form/Form";
import { Item, List, Loaded } from "../../ui/Loaded";
import { Badge, Buttons, Section } from "../../ui/Sheet";
import { useCancel } from "../useConsole";
import { getFile, prove } from "./prove";

type Listed = Schemas["CatalogueListed"];

const origins = {
  shipped: "Comes with Meno",
  folder: "From the server’s folder",
  bucket: "From the server’s bucket",
  upload: "Uploaded",
};

/** Does something to each file, and then fails with what went wrong with any of them. */
async function each<Item>(
  items: Item[],
  nameOf: (item: Item) => string,
  act: (item: Item) => Promise<unknown>,
) {
  const failures: string[] = [];
  for (const item of items)
    await act(item).catch((error) => failures.push(`${nameOf(item)}: ${error.message}`));
  if (failures.length > 0) throw new Error(failures.join("\n"));
}

export function ExerciseFiles() {
  const base = `${useClass().base}/python/files`;
  const navigate = useNavigate();
  const { begin } = useCancel();
  const query = useRead(["exercise files"], () => api.GET("/api/v1/exercise-files"));
  const waiting = query.data?.files.filter(({ id, ready }) => id && !ready) ?? [];

  const upload = (module: string, files: File[]) =>
    each(
      files,
      ({ name }) => name,
      async (file) => {
        const { id } = await answer(api.POST("/api/v1/exercises", asParts({ module, file: [file] })));
        if (files.length === 1) navigate(`${base}/${id}`);
      },
    ).finally(query.refetch);
  const proveAll = (signal: AbortSignal) =>
    each(
      waiting,
      ({ path }) => path,
      async ({ id = "" }) => {
        const [fault] = (await prove(id, await getFile(id), signal)).faults;
        await query.refetch();
        if (fault) throw new Error(`Line ${fault.line}: ${fault.message}`);
      },
    );

  return (
    <>
      {waiting.length > 1 && (
        <div>
          <PythonProgress />
          <Buttons>
            <Action className="button-primary" run={() => proveAll(begin())}>
              Make all {waiting.length} ready
            </Action>
          </Buttons>
        </div>
      )}
      <Loaded query={query}>
        {({ files }) => (
          <List empty="You have no exercises of your own yet.">
            {files.map((file) => (
              <Listing key={file.id ?? file.origin + file.path} file={file} base={base} />
            ))}
          </List>
        )}
      </Loaded>
      <Section
        title="Upload exercises"
        note="All your classes will see them. A file with the name of an earlier one becomes its new version."
      >
        <Form
          action="Upload"
          send={(value, form) => upload(value("module"), new FormData(form).getAll("file") as File[])}
          beside={
            <Link to={`${base}/square-tiles`} className="link">
              See an example to copy
            </Link>
          }
        >
          <Field
            label="Markdown files"
            help="One file for each exercise. Start from a copy of the example."
            name="file"
            type="file"
            accept=".md,.markdown,.txt"
            multiple
            className="file:mr-3 file:font-semibold file:text-accent"
            required
          />
          <Field
            label="Module (optional)"
            help="The heading that they are listed under in Teach."
            name="module"
            maxLength={80}
          />
        </Form>
      </Section>
    </>
  );
}

function Listing({ file, base }: { file: Listed; base: string }) {
  const { id, title, origin, path, own, ready } = file;
  const buttons = id && (
    <>
      <Link to={`${base}/${id}`} aria-label={`Open ${title}`} className="button">
        Open
      </Link>
      {own && (
        <Action
          label={`Delete ${title}`}
          ask={{ title: `Delete “${title}”?`, text: "Work that was started on it stays.", action: "Delete" }}
          run={() => change(api.DELETE("/api/v1/exercises/{id}", byId(id)))}
        >
          Delete
        </Action>
      )}
    </>
  );
  return (
    <Item buttons={buttons}>
      <p className="font-medium font-serif text-lg">
        {title ?? (path || `The ${origin}`)}{" "}
        {id && !ready && <Badge tone="gold">Open it once to make it ready</Badge>}
        {!id && <Badge tone="wrong">Cannot be used</Badge>}
      </p>
      <p className="text-pencil text-sm">{[origins[origin], path].filter(Boolean).join(" · ")}</p>
      <Faults file={file} />
    </Item>
  );
}

/** What is wrong with a file, and what a teacher should know of it. */
export function Faults({ file: { faults, needs_model, ignored } }: { file: Listed }) {
  const model = useStatus()?.model;
  return (
    <>
      {faults.map(({ line, message }) => (
        <p key={line + message} className="wrap-anywhere text-wrong">
          {line > 0 && <b>Line {line}: </b>}
          {message}
        </p>
      ))}
      {needs_model && !model && (
        <p>
          Nobody can start it until{" "}
          <Link to="/model" className="link">
            a model is connected
          </Link>
          , since it has only a plain list of Pip’s beliefs.
        </p>
      )}
      {ignored.length > 0 && <p className="text-pencil">Learners will not see: {ignored.join(", ")}.</p>}
    </>
  );
}
