import { type FormEvent, type ReactNode, useId } from "react";
import { useNavigate } from "react-router";
import { useSetProblem } from "../api/keyed";
import { Failure } from "../ui/Failure";
import { Page } from "../ui/Page";
import { Row } from "../ui/Row";

/** Where a teacher or parent sets a problem with its key. The key is never kept in the browser. */
export function SetProblem() {
  const set = useSetProblem();
  const navigate = useNavigate();

  const submit = (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    if (set.isPending) return;
    const form = new FormData(event.currentTarget);
    const field = (name: string) => String(form.get(name) ?? "");
    set.mutate(
      { text: field("text"), answer: field("answer"), steps: field("steps") },
      { onSuccess: ({ id }) => navigate(`/problems/${id}`, { replace: true }) },
    );
  };

  return (
    <Page title="Set a problem">
      <Row className="pt-9">
        <h1 className="font-medium font-serif text-3xl tracking-tight sm:text-4xl">Set a problem</h1>
        <p className="mt-3 font-serif text-lg text-pencil">
          For a teacher or parent. Give a word problem its answer and steps, and Meno will lead the way to it,
          with or without an AI model. The key stays hidden.
        </p>
        <form className="mt-6 grid gap-5" autoComplete="off" onSubmit={submit}>
          <Field name="text" label="Problem" rows={3} required />
          <Field name="steps" label="Steps" rows={4}>
            One to a line, each a calculation and its result, with a question before it if you like, such as
            “What do the pens cost? 3 × 4 = 12”. For a proof, write each step in words. You may leave this
            empty.
          </Field>
          <Field name="answer" label="Answer" rows={1} required />
          {set.isError && <Failure message={set.error.message} />}
          <button
            type="submit"
            aria-disabled={set.isPending}
            className="button button-primary justify-self-start"
          >
            Hide the key and start
          </button>
        </form>
      </Row>
    </Page>
  );
}

type FieldProps = { name: string; label: string; rows: number; required?: boolean; children?: ReactNode };

function Field({ label, children, ...field }: FieldProps) {
  const id = useId();
  return (
    <div>
      <label htmlFor={id} className="font-semibold">
        {label}
      </label>
      <p id={`${id}-help`} className="text-pencil text-sm">
        {children}
      </p>
      <textarea
        id={id}
        aria-describedby={`${id}-help`}
        className="mt-1.5 block w-full rounded-xl border border-edge bg-card px-3 py-2 text-lg caret-accent"
        {...field}
      />
    </div>
  );
}
