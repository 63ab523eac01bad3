import { useState } from "react";
import { Link } from "react-router";
import type { Entry } from "../api/attempt";
import { keep, recall } from "../api/tabStore";
import { Composer } from "../ui/composer/Composer";
import { Failure } from "../ui/Failure";
import { Icon } from "../ui/Icon";
import { PhotoView } from "./PhotoView";
import { type Photo, useReadAgain } from "./photos";
import { sureness } from "./sureness";

type Props = { photo: Photo; busy: boolean; error: Error | null; onConfirm: (entry: Entry) => void };

/** The picture beside its text. A second reading replaces the text only until the learner touches it. */
export function Confirm({ photo, busy, error, onConfirm }: Props) {
  const [edit, setEdit] = useEdit(photo.id);
  const again = useReadAgain(photo.id);
  const failure = error ?? again.error;
  const isProblem = photo.kind === "problem";

  if (photo.status === "concern") {
    return (
      <p role="status" className="max-w-prose whitespace-pre-line font-serif text-lg">
        {photo.note}
      </p>
    );
  }
  return (
    <div className="grid items-start gap-3 sm:gap-5 md:grid-cols-[2fr_3fr]">
      <PhotoView id={photo.id} className="max-h-[28dvh] md:max-h-[60dvh]" />
      <div className="min-w-0">
        <p id="photo-sureness" role="status" className="mb-3 flex gap-2 wrap-anywhere">
          <Icon name={photo.sure ? "pencil" : "query"} className="mt-0.5 size-5 text-pencil" />
          {again.isPending ? "Reading your photo…" : sureness(photo)}
        </p>
        {photo.status === "no_model" && (
          <p className="-mt-2 mb-3 ml-7">
            <Link to="/model" className="link">
              How to connect one
            </Link>
          </p>
        )}
        {photo.status === "failed" && (
          <button
            type="button"
            className="button mb-3"
            aria-disabled={again.isPending}
            onClick={() => again.isPending || again.mutate()}
          >
            Read it again
          </button>
        )}
        <Composer
          roomy
          label="What your photo says"
          placeholder="Type what it says"
          action={isProblem ? "Start" : "Send"}
          draft={{ text: edit ?? photo.text, set: setEdit }}
          busy={busy}
          describedBy="photo-sureness"
          onSend={(text) => onConfirm({ text, photo_id: photo.id, photo_edited: text !== photo.text })}
        />
        {failure && <Failure className="mt-3" message={failure.message} />}
      </div>
    </div>
  );
}

/** The learner's own version of the text, if they have one. Only the latest photo's is kept. */
function useEdit(id: string) {
  const [edit, setEdit] = useState(() => {
    const kept = recall("photo-edit");
    return kept.startsWith(id) ? kept.slice(id.length) : undefined;
  });
  const change = (text: string) => {
    keep("photo-edit", id + text);
    setEdit(text);
  };
  return [edit, change] as const;
}
