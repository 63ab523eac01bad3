import { lazy, Suspense, useState } from "react";
import type { Entry } from "../api/attempt";
import { keep, recall } from "../api/tabStore";
import { discardPhoto, type PhotoKind } from "./photos";
import { useIncomingFile } from "./useIncomingFile";

const PhotoDialog = lazy(async () => ({ default: (await import("./PhotoDialog")).PhotoDialog }));

type Options = {
  /** Tells this place's photo from another's, as a draft's name does. */
  name: string;
  kind: PhotoKind;
  /** The state of sending what the learner confirmed. */
  sending: { isPending: boolean; error: Error | null; variables?: string | Entry };
  /** Without this, no photo is taken. */
  onConfirm?: (entry: Entry) => void;
};

/** The way from a file to confirmed text. A photo that has been read survives a reload. */
export function usePhotoInput({ name, kind, sending, onConfirm }: Options) {
  const [chosen, setChosen] = useState<{ file?: File; count: number }>({ count: 0 });
  const [id, setId] = useState(() => recall(`photo.${name}`));

  const hold = (next: string) => {
    keep(`photo.${name}`, next);
    setId(next);
  };
  const replace = (next: string) => {
    if (id) discardPhoto(id);
    hold(next);
  };
  const choose = (file?: File) => {
    replace("");
    setChosen(({ count }) => ({ file, count: count + 1 }));
  };
  const sent = () => {
    hold("");
    setChosen(({ count }) => ({ count: count + 1 }));
  };

  const dragging = useIncomingFile((file) => onConfirm && choose(file));
  const isOpen = Boolean(onConfirm && (chosen.file || id));
  const isThisOne = typeof sending.variables === "object" && sending.variables.photo_id === id;

  const view = (
    <>
      {isOpen && onConfirm && (
        <Suspense>
          <PhotoDialog
            key={chosen.count}
            kind={kind}
            file={chosen.file}
            id={id}
            busy={sending.isPending}
            error={isThisOne ? sending.error : null}
            onRead={replace}
            onChoose={choose}
            onConfirm={onConfirm}
            onCancel={() => choose()}
          />
        </Suspense>
      )}
      {dragging && onConfirm && <DropHere />}
    </>
  );
  return { choose, sent, isOpen, view };
}

function DropHere() {
  return (
    <div className="pointer-events-none fixed inset-3 z-30 grid place-items-center rounded-3xl border-2 border-accent border-dashed bg-paper/90">
      <p className="font-serif text-2xl text-accent">Drop your photo here</p>
    </div>
  );
}
