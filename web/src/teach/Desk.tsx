import { type ReactNode, useEffect, useRef } from "react";
import { type End, Pieces } from "../python";
import { Failure } from "../ui/Failure";
import { Editor } from "./Editor";
import type { Console } from "./useConsole";

type Props = {
  /** Such as "your code". */
  name: string;
  heading: ReactNode;
  code: string;
  hint?: string;
  onChange?: (code: string) => void;
  console: Console;
  onAttach: (run: number) => void;
};

const endings: Record<End, string> = {
  finished: "Finished.",
  error: "Stopped by an error.",
  timeout: "Stopped: it ran for too long. Is there a loop that never ends?",
  too_much_output: "Stopped: it printed too much. Is there a loop that never ends?",
  cancelled: "Cancelled.",
};

/** A program above its console. */
export function Desk({ name, heading, code, hint, onChange, console, onAttach }: Props) {
  const { pieces, running, asking, end, logged, failure } = console;
  const output = useRef<HTMLDivElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: it follows whatever is added
  useEffect(() => void output.current?.scrollTo(0, output.current.scrollHeight), [pieces, asking]);

  return (
    <section aria-label={name} className="overflow-hidden rounded-xl border border-edge bg-card">
      <div className="flex flex-wrap items-center gap-x-3 border-rule border-b py-1 pr-1 pl-3">
        {heading}
        <button
          type="button"
          className="button ml-auto min-w-24"
          aria-label={`${running ? "Cancel" : "Run"} ${name}`}
          onClick={running ? console.cancel : () => console.run(code)}
        >
          {running ? "Cancel" : "Run"}
        </button>
      </div>
      <Editor
        key={name}
        label={name}
        code={code}
        hint={hint}
        onChange={onChange}
        onRun={() => console.run(code)}
      />
      <div className="border-rule border-t bg-shade">
        <div
          ref={output}
          role="log"
          aria-label={`Output of ${name}`}
          tabIndex={pieces.length > 0 ? 0 : undefined}
          className="max-h-96 overflow-auto px-3 -outline-offset-2 [&>*:not(:empty)]:my-2"
        >
          <Pieces pieces={pieces} />
          {asking && <Ask key={pieces.length} {...asking} />}
        </div>
        {failure && <Failure className="m-2" message={failure} />}
        <div className="flex min-h-touch flex-wrap items-center justify-between gap-x-3 pr-1 pl-3">
          <p role="status" className="text-pencil text-sm">
            {end
              ? endings[end]
              : asking
                ? "Type an answer, and press Enter."
                : running
                  ? "Running…"
                  : "What it prints shows here."}
          </p>
          {logged !== undefined && end !== "cancelled" && (
            <button
              type="button"
              className="button button-quiet text-accent"
              onClick={() => onAttach(logged)}
            >
              Show Pip this run
            </button>
          )}
        </div>
      </div>
    </section>
  );
}

function Ask({ prompt, answer }: NonNullable<Console["asking"]>) {
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => field.current?.focus(), []);
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        answer(field.current?.value ?? "");
      }}
    >
      <label className="flex flex-wrap items-center gap-x-2 whitespace-pre-wrap font-mono text-sm">
        {prompt.trim() ? prompt : <span className="sr-only">The program’s input</span>}
        <input
          ref={field}
          autoCapitalize="off"
          autoComplete="off"
          spellCheck={false}
          enterKeyHint="send"
          className="field mt-0 w-auto min-w-0 grow basis-32"
        />
      </label>
    </form>
  );
}
