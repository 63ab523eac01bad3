import { useEffect, useEffectEvent, useLayoutEffect, useRef } from "react";
import type { Entry } from "../api/attempt";
import { ApiError, isGone } from "../api/client";
import { Failure } from "../ui/Failure";
import { Icon } from "../ui/Icon";
import { Logo } from "../ui/Logo";
import { Confirm } from "./Confirm";
import { PageChooser } from "./PageChooser";
import { PhotoButtons } from "./PhotoButtons";
import { type PhotoKind, usePhoto, useUpload } from "./photos";

type Props = {
  kind: PhotoKind;
  /** After a reload there is only the id, and until the file has been read, only the file. */
  file?: File;
  id: string;
  busy: boolean;
  error: Error | null;
  onRead: (id: string) => void;
  onChoose: (file: File) => void;
  onConfirm: (entry: Entry) => void;
  onCancel: () => void;
};

/** Sends a file to be read, and shows what was read for the learner to check. */
export function PhotoDialog({ kind, file, id, busy, error, onRead, onChoose, onConfirm, onCancel }: Props) {
  const dialog = useModal();
  const upload = useUpload(kind, (photo) => onRead(photo.id));
  const stored = usePhoto(id);
  const photo = stored.data;
  const readPage = (page: number) => {
    if (file && !upload.isPending) upload.mutate({ file, page });
  };

  const readFirstPage = useEffectEvent(() => readPage(1));
  useEffect(() => {
    // React tries each effect twice in development, and only the second should send the file.
    const start = setTimeout(readFirstPage);
    return () => clearTimeout(start);
  }, []);

  const failure = upload.error ?? (photo ? null : stored.error);
  const retry = () => (upload.variables ? upload.mutate(upload.variables) : stored.refetch());
  const waiting = upload.isPending || (!photo && !failure);

  return (
    <dialog
      ref={dialog}
      aria-labelledby="photo-title"
      className="m-auto max-h-[calc(100dvh-1rem)] w-5xl max-w-[calc(100vw-1rem)] rounded-2xl border border-rule bg-paper p-3 text-ink shadow-card backdrop:bg-[#131210a0] sm:p-6"
      onCancel={onCancel}
    >
      <div className="mb-3 flex flex-wrap items-center gap-x-4 gap-y-2">
        <h2 id="photo-title" className="grow font-medium font-serif text-xl sm:text-2xl">
          {kind === "problem" ? "Check your problem" : "Check your working"}
        </h2>
        {file && photo?.pages && photo.pages > 1 && (
          <PageChooser
            page={photo.page ?? 1}
            pages={photo.pages}
            busy={upload.isPending}
            onChoose={readPage}
          />
        )}
        <button type="button" title="Cancel" className="button button-quiet" onClick={onCancel}>
          <Icon name="cross" />
          <span className="sr-only">Cancel</span>
        </button>
      </div>
      {failure && (
        <Failure className="mb-3" message={failure.message} onRetry={isFinal(failure) ? undefined : retry} />
      )}
      {waiting ? (
        <Reading />
      ) : (
        <>
          {photo && <Confirm key={photo.id} photo={photo} busy={busy} error={error} onConfirm={onConfirm} />}
          <div className="mt-4 flex flex-wrap items-center gap-2">
            <p className="mr-1 text-pencil max-sm:w-full">Or use another:</p>
            <PhotoButtons onChoose={onChoose} />
          </div>
        </>
      )}
    </dialog>
  );
}

/** Whether the same request would only be refused again. */
function isFinal(error: Error): boolean {
  return isGone(error) || (error instanceof ApiError && [413, 422].includes(error.status));
}

/** A dialog that is open for as long as it is drawn. Closing it properly gives the focus back. */
function useModal() {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  return dialog;
}

function Reading() {
  return (
    <p
      role="status"
      className="flex h-56 items-center justify-center gap-3 font-serif text-lg text-pencil italic"
    >
      <Logo className="size-5 text-edge motion-safe:animate-pulse" />
      Reading your photo…
    </p>
  );
}
