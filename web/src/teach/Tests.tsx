import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "../api/client";
import { byId } from "../api/queries";
import { python } from "../python";
import { Failure } from "../ui/Failure";
import { Icon } from "../ui/Icon";
import { type Attachment, type Mark, type Session, sendable, show } from "./api";
import type { Saver } from "./saver";
import { useCancel } from "./useConsole";

type Props = { session: Session; saver: Saver; code: string; onAttach: (attachment: Attachment) => void };

/** Evaluates both programs, and shows how each did on each test. */
export function Tests({ session, saver, code, onAttach }: Props) {
  const { exercise } = session;
  const { begin, cancel } = useCancel();
  // The learner's marks are for the code that was evaluated, and say nothing of what has been typed since.
  const [marked, setMarked] = useState(session.code);
  const evaluating = useMutation({
    gcTime: 0,
    mutationFn: async () => {
      const signal = begin();
      await saver.flush();
      for (const [program, source] of [
        ["learner", code],
        ["peer", session.peer_code],
      ] as const) {
        const results = (await python.test(source, exercise, exercise.cases, { signal })).map(sendable);
        if (signal.aborted) return;
        const body = { program, code: source, results };
        await show(
          session,
          api.POST("/api/v1/peer-sessions/{id}/evaluations", { ...byId(session.id), body }),
        );
        setMarked(code);
      }
    },
  });

  return (
    <section aria-label="Tests" className="card grid grid-cols-1 gap-3">
      <div className="flex flex-wrap items-center gap-3">
        <h2 className="grow font-medium font-serif text-xl">Tests</h2>
        <p role="status" className="text-pencil text-sm">
          {evaluating.isPending && "Running the tests…"}
        </p>
        <button
          type="button"
          className="button button-primary"
          onClick={evaluating.isPending ? cancel : () => evaluating.mutate()}
        >
          {evaluating.isPending ? "Cancel" : "Test both"}
        </button>
      </div>
      {evaluating.isError && <Failure message={evaluating.error.message} />}
      <div className="grid grid-cols-1 gap-x-6 gap-y-3 sm:grid-cols-2">
        <Marks name="Yours" marks={marked === code ? session.learner_marks : []} cases={exercise.cases} />
        <Marks
          name="Pip’s"
          marks={session.peer_marks}
          cases={exercise.cases}
          onShow={(test) => onAttach({ label: `Pip’s test ${test}`, test })}
        />
      </div>
      {session.unconvinced && <p>Both pass, but Pip still believes something wrong. Can you find it?</p>}
    </section>
  );
}

type MarksProps = { name: string; marks: Mark[]; cases: string[][]; onShow?: (test: number) => void };

export function Marks({ name, marks, cases, onShow }: MarksProps) {
  const passed = marks.filter(({ failure }) => !failure).length;
  return (
    <div>
      <p aria-live="polite" className="font-semibold">
        {name}:{" "}
        {marks.length === 0 ? (
          <span className="font-normal text-pencil">not tested yet</span>
        ) : (
          <span className={passed === marks.length ? "text-correct" : ""}>
            {passed} of {marks.length} pass
          </span>
        )}
      </p>
      {marks.map(({ failure, output, error }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a test is known by its place
        <details key={index} className="border-rule border-b">
          <summary className="cursor-pointer py-2.5">
            <Icon
              name={failure ? "cross" : "tick"}
              className={`mr-1.5 inline size-5 ${failure ? "text-wrong" : "text-correct"}`}
            />
            Test {index + 1} {failure ? "fails" : "passes"}
          </summary>
          <div className="grid grid-cols-1 gap-1 pb-2 text-sm">
            {failure && <p className="font-semibold">{failure}</p>}
            <Listing name="Typed in" text={cases[index]?.join("\n")} />
            <Listing name="Printed" text={output} />
            <Listing name="Error" text={error} />
            {failure && onShow && (
              <button
                type="button"
                className="button mt-1 justify-self-start"
                onClick={() => onShow(index + 1)}
              >
                Show Pip test {index + 1}
              </button>
            )}
          </div>
        </details>
      ))}
    </div>
  );
}

export function Listing({ name, text }: { name: string; text?: string }) {
  if (!text) return null;
  return (
    <div>
      <p className="text-pencil text-sm">{name}</p>
      <pre className="listing">{text.trimEnd()}</pre>
    </div>
  );
}
