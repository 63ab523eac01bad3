import { useState } from "react";
import { imageUrl } from "./photos";

/** A photo, small enough for `className`. Pressing it shows it large enough to read. */
export function PhotoView({ id, className }: { id: string; className: string }) {
  const [large, setLarge] = useState(false);
  const [missing, setMissing] = useState(false);

  if (missing) return <p className="text-pencil text-sm">Your photo could not be shown.</p>;
  return (
    <div className={`min-w-0 ${large ? "max-h-[60dvh] overflow-auto rounded-xl" : ""}`}>
      <button
        type="button"
        aria-label="Enlarge your photo"
        aria-pressed={large}
        className={`block -outline-offset-2 ${large ? "cursor-zoom-out" : "cursor-zoom-in"}`}
        onClick={() => setLarge(!large)}
      >
        <img
          src={imageUrl(id)}
          alt="What you sent"
          draggable={false}
          className={`min-h-touch rounded-xl border border-rule object-contain ${large ? "w-2xl max-w-none" : className}`}
          onError={() => setMissing(true)}
        />
      </button>
    </div>
  );
}
