import { Link } from "react-router";
import { api } from "../api/client";
import { byId, change } from "../api/queries";
import { useStatus } from "../api/session";
import { Cancel, Opener } from "../ui/Dialog";
import { Failure } from "../ui/Failure";
import { Action } from "../ui/form/Action";
import { Form } from "../ui/form/Form";
import { moment } from "../ui/time";
import { asParts, type Grading } from "./api";
import { Files, useFiles } from "./Files";

export function Progress({ of }: { of: Pick<Grading, "steps" | "steps_done" | "paused_until"> }) {
  return (
    <label className="block text-pencil">
      {of.paused_until
        ? `The AI model is used up until ${moment(of.paused_until)}. Marking will carry on by itself.`
        : "Marking… You can leave this page and come back."}
      <progress max={of.steps} value={of.steps_done} />
    </label>
  );
}

/** What could not be read or paired. None of it is hidden, and none of it counts as wrong. */
export function Troubles({ grading }: { grading: Grading }) {
  const { error, faults, unpaired } = grading;
  const sees = useStatus()?.vision;
  return (
    <>
      {[...new Set([...(error ? [error] : []), ...faults])].map((fault) => (
        <Failure key={fault} message={fault} />
      ))}
      {error && sees === false && !grading.may_mark && (
        <p>
          You can also{" "}
          <Link to="/grade/one" className="link">
            type one question and your answer
          </Link>
          , and have that marked.
        </p>
      )}
      {unpaired.length > 0 && (
        <div className="wrap-anywhere rounded-xl bg-gold-wash px-3 py-2 text-gold-ink">
          <p className="font-semibold">These fit no question</p>
          {unpaired.map(({ label, lines }) => (
            <p key={label + lines.join()}>
              {label ? `${label}: ` : "With no number: "}
              {lines.join("; ")}
            </p>
          ))}
        </div>
      )}
    </>
  );
}

export function Pages({ grading: { id, pages } }: { grading: Grading }) {
  if (pages === 0) return null;
  return (
    <Opener wide name="See the pages" title="The pages">
      {(close) => (
        <div className="grid grid-cols-1 gap-3">
          <Cancel onClick={close}>Close</Cancel>
          {Array.from({ length: pages }, (_, i) => i + 1).map((page) => (
            <img
              key={page}
              loading="lazy"
              src={`/api/v1/gradings/${id}/pages/${page}`}
              alt={`Page ${page}`}
              className="min-h-64 w-full rounded-lg border border-rule object-contain"
            />
          ))}
        </div>
      )}
    </Opener>
  );
}

export function Retry({ grading }: { grading: Grading }) {
  const more = useFiles();
  const send = (answers: File[]) =>
    change(api.POST("/api/v1/gradings/{id}/retries", { ...byId(grading.id), ...asParts({ answers }) }));
  return (
    <>
      {grading.may_retry && (
        <Action className="button-primary" run={() => send([])}>
          Try the failed parts again
        </Action>
      )}
      <Opener name="Add pages" title="Add pages of answers">
        {(close) => (
          <Form
            action="Add them"
            beside={<Cancel onClick={close} />}
            send={async () => {
              if (more.files.length === 0) throw new Error("Choose the pages first.");
              await send(more.files);
              more.onChange([]);
              close();
            }}
          >
            <Files
              label="The pages"
              help="They take the place of any file that could not be read."
              {...more}
            />
          </Form>
        )}
      </Opener>
    </>
  );
}
