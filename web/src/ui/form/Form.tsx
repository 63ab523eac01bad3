import { useMutation } from "@tanstack/react-query";
import type { FormEvent, ReactNode } from "react";
import { Failure } from "../Failure";

/** Gives a field's text by its name. A ticked box is "on". */
export type Values = (name: string) => string;

export function valuesOf(form: HTMLFormElement): Values {
  const data = new FormData(form);
  return (name) => String(data.get(name) ?? "");
}

type Props = {
  action: string;
  send: (values: Values, form: HTMLFormElement) => Promise<unknown>;
  /** What to say once it has worked, if the page does not show that by itself. */
  done?: string;
  /** Other buttons, beside the main one. */
  beside?: ReactNode;
  children?: ReactNode;
};

/** A form that keeps what was typed when it fails, and says why. */
export function Form({ action, send, done, beside, children }: Props) {
  const sending = useMutation({
    mutationFn: (form: HTMLFormElement) => send(valuesOf(form), form),
    gcTime: 0,
  });

  const submit = (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    event.stopPropagation();
    if (!sending.isPending) sending.mutate(event.currentTarget);
  };

  return (
    <form
      className="grid grid-cols-1 gap-4"
      onSubmit={submit}
      onChange={() => sending.isPending || sending.reset()}
    >
      {children}
      {sending.isError && <Failure message={sending.error.message} />}
      <div className="flex flex-wrap items-center gap-2">
        <button type="submit" aria-disabled={sending.isPending} className="button button-primary">
          {action}
        </button>
        {beside}
        {done && (
          <p role="status" className="text-correct">
            {sending.isSuccess && done}
          </p>
        )}
      </div>
    </form>
  );
}
