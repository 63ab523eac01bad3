import { lazy, Suspense, useState } from "react";
import { Icon } from "../ui/Icon";
import type { Takers } from "./Hearing";

const Hearing = lazy(async () => ({ default: (await import("./Hearing")).Hearing }));

export function Microphone({ quiet, ...takers }: Takers & { quiet?: boolean }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button
        type="button"
        aria-label="Say it"
        title="Say it"
        className={`button shrink-0 ${quiet ? "button-quiet" : ""}`}
        onClick={() => setOpen(true)}
      >
        <Icon name="microphone" className={quiet ? "size-7 stroke-[1.5]" : undefined} />
        {!quiet && "Say it"}
      </button>
      <Suspense>{open && <Hearing {...takers} onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
