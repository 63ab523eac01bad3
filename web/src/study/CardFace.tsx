import type { Schemas } from "../api/types";
import { Parts } from "../ui/Parts";
import { Scroller } from "../ui/Scroller";

export function CardFace({ card, turned }: { card: Schemas["Flashcard"]; turned: boolean }) {
  return (
    <div
      aria-live="polite"
      className="grid min-h-52 grid-cols-1 content-center gap-3 rounded-2xl border border-rule bg-card p-5 text-center font-serif shadow-card"
    >
      <Scroller className="text-2xl">
        <Parts parts={card.front.parts} />
      </Scroller>
      {turned && (
        <Scroller className="border-rule border-t pt-3 text-accent text-xl">
          <Parts parts={card.back.parts} />
        </Scroller>
      )}
    </div>
  );
}
