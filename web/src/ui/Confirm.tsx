import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Cancel, Dialog } from "./Dialog";
import { Failure } from "./Failure";

type Props = {
  title: string;
  action: string;
  decline?: string;
  /** Nothing is lost by it, so its button is not red. */
  harmless?: boolean;
  run: () => Promise<unknown>;
  onDone?: () => void;
  onClose: () => void;
  children: ReactNode;
};

/** Asks before something that cannot be undone. The focus starts on the way out. */
export function Confirm({ title, action, decline, harmless, run, onDone, onClose, children }: Props) {
  const running = useMutation({ mutationFn: run, gcTime: 0 });
  const confirm = (close: () => void) => {
    if (running.isPending) return;
    running.mutate(undefined, {
      onSuccess: () => {
        close();
        onDone?.();
      },
    });
  };

  return (
    <Dialog title={title} onClose={onClose}>
      {(close) => (
        <>
          {children}
          {running.isError && <Failure className="mt-4" message={running.error.message} />}
          <div className="mt-6 flex flex-wrap justify-end gap-2">
            <Cancel onClick={close}>{decline}</Cancel>
            <button
              type="button"
              className={`button button-primary ${harmless ? "" : "bg-wrong"}`}
              aria-disabled={running.isPending}
              onClick={() => confirm(close)}
            >
              {action}
            </button>
          </div>
        </>
      )}
    </Dialog>
  );
}
