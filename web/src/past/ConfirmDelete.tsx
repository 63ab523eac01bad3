import { useEffect, useRef } from "react";
import { useDeleteProblem } from "../api/problems";
import type { ProblemSummary } from "../api/types";
import { Failure } from "../ui/Failure";
import { Parts } from "../ui/Parts";

type Props = { problem: ProblemSummary; onDeleted: () => void; onClose: () => void };

export function ConfirmDelete({ problem, onDeleted, onClose }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const deletion = useDeleteProblem(problem.id);
  const close = () => dialog.current?.close();

  useEffect(() => dialog.current?.showModal(), []);

  const confirm = () => {
    if (deletion.isPending) return;
    deletion.mutate(undefined, {
      onSuccess: () => {
        close();
        onDeleted();
      },
    });
  };

  return (
    <dialog
      ref={dialog}
      aria-labelledby="delete-title"
      aria-describedby="delete-text"
      className="m-auto w-md max-w-[calc(100vw-2rem)] rounded-2xl border border-rule bg-paper p-6 text-ink shadow-card backdrop:bg-[#131210a0]"
      onClose={onClose}
    >
      <h2 id="delete-title" className="font-medium font-serif text-2xl">
        Delete this problem?
      </h2>
      <div id="delete-text">
        <p className="relative mt-3 line-clamp-3 font-serif text-accent text-lg">
          <Parts parts={problem.parts} />
        </p>
        <p className="mt-3 text-pencil">Your working goes with it, and cannot be brought back.</p>
      </div>
      {deletion.isError && <Failure className="mt-4" message={deletion.error.message} />}
      <div className="mt-6 flex justify-end gap-2">
        <button type="button" className="button" onClick={close}>
          Keep it
        </button>
        <button
          type="button"
          className="button button-primary bg-wrong"
          aria-disabled={deletion.isPending}
          onClick={confirm}
        >
          Delete
        </button>
      </div>
    </dialog>
  );
}
