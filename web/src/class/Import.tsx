import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "react-router";
import { answer, api } from "../api/client";
import { byId, change } from "../api/queries";
import type { Schemas } from "../api/types";
import { Failure } from "../ui/Failure";
import { Action } from "../ui/form/Action";
import { Area, Field } from "../ui/form/Field";
import { Form } from "../ui/form/Form";
import { counted } from "../ui/plural";
import { Buttons, Section } from "../ui/Sheet";
import { useClass } from "./context";

const outcomes = { add: "Will be added", present: "Here already", skip: "Skipped" };

function send(id: string, file: Blob, preview: boolean) {
  const form = new FormData();
  form.append("file", file);
  form.append("preview", String(preview));
  return api.POST("/api/v1/classes/{id}/roster", {
    ...byId(id),
    body: { file: "" },
    bodySerializer: () => form,
  });
}

export function Import() {
  const { id, base, words } = useClass();
  const navigate = useNavigate();
  const preview = useMutation({ mutationFn: (file: Blob) => answer(send(id, file, true)) });
  const { data: found, variables: file } = preview;

  if (found && file) {
    return (
      <Section
        title="Check the list"
        note={
          found.ignored.length > 0 &&
          `These columns are not used, and are not stored: ${found.ignored.join(", ")}.`
        }
      >
        <Rows rows={found.rows} />
        <Buttons>
          {found.added > 0 && (
            <Action
              className="button-primary"
              run={() => change(send(id, file, false)).then(() => navigate(`${base}/learners`))}
            >
              Add {counted(found.added, words.learner, words.learners)}
            </Action>
          )}
          <button type="button" className="button" onClick={preview.reset}>
            Use another list
          </button>
        </Buttons>
      </Section>
    );
  }
  return (
    <Section title="Import a list" note="You see what Meno makes of it before anyone is added.">
      <Field
        label="A CSV or TSV file"
        help="Save your spreadsheet as CSV. It needs a column for Name, or for First name and Last name. Age and Grade are used too."
        type="file"
        accept=".csv,.tsv,.txt,text/csv,text/plain"
        className="file:mr-3 file:font-semibold file:text-accent"
        onChange={({ target }) => {
          if (target.files?.[0]) preview.mutate(target.files[0]);
          target.value = ""; // so that the same file can be chosen again, once mended
        }}
      />
      {preview.isError && <Failure message={preview.error.message} />}
      <Form action="Check these names" send={async (value) => preview.mutate(new Blob([value("names")]))}>
        <Area
          name="names"
          label="Or paste the names"
          help="One to a line, or straight from a spreadsheet with its header."
          rows={6}
          required
        />
      </Form>
    </Section>
  );
}

/** The form that had the focus has gone. */
const focus = (element: HTMLElement | null) => element?.focus({ preventScroll: true });

function Rows({ rows }: { rows: Schemas["ClassRosterRow"][] }) {
  return (
    <table
      ref={focus}
      tabIndex={-1}
      aria-label="The list, as Meno read it"
      className="figures wrap-anywhere outline-none"
    >
      <thead>
        <tr className="whitespace-nowrap">
          {["Row", "Name", "What happens"].map((name) => (
            <th key={name}>{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ row, name, age, grade, outcome, message }) => (
          <tr key={row} className="align-baseline">
            <td className="text-pencil">{row}</td>
            <td>
              {name}{" "}
              <span className="text-pencil text-sm">
                {[age > 0 && `age ${age}`, grade > 0 && `grade ${grade}`].filter(Boolean).join(", ")}
              </span>
            </td>
            <td className={outcome === "skip" ? "text-wrong" : ""}>
              {outcomes[outcome]}
              {message && <p className="text-sm">{message}</p>}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
