import { useQuery } from "@tanstack/react-query";
import { answer, api } from "../api/client";
import { byId } from "../api/queries";
import { keep, recall } from "../api/tabStore";
import type { Schemas } from "../api/types";
import { Card } from "../ui/Card";
import { Empty, Loaded } from "../ui/Loaded";
import { Buttons } from "../ui/Sheet";
import { useClass, useLearners } from "./context";

/** A page of join cards to print and cut up. */
export function Cards() {
  const { words } = useClass();
  return (
    <Loaded query={useLearners()}>
      {({ learners }) => {
        const managed = learners.filter((learner) => learner.managed);
        return managed.length > 0 ? (
          <Sheaf of={JSON.stringify(managed.map(({ id, name }) => [id, name]))} />
        ) : (
          <Empty>Add {words.learners} first.</Empty>
        );
      }}
    </Loaded>
  );
}

export const forgetCards = () => keep("cards", "");

// Each asking makes new codes, and only a few unused ones last. So the tab keeps its cards until the register changes.
async function cardsFor(id: string, register: string): Promise<Schemas["ClassCard"][]> {
  const kept = JSON.parse(recall("cards") || "{}");
  if (kept.register === register) return kept.cards;
  const { cards } = await answer(api.POST("/api/v1/classes/{id}/cards", { ...byId(id), body: {} }));
  keep("cards", JSON.stringify({ register, cards }));
  return cards;
}

function Sheaf({ of }: { of: string }) {
  const { id, poster } = useClass();
  const query = useQuery({
    queryKey: ["cards", of],
    queryFn: () => cardsFor(id, poster.address + of),
    gcTime: 0,
  });
  return (
    <Loaded query={query}>
      {(cards) => (
        <div className="grid grid-cols-1 gap-4">
          <p className="text-pencil print:hidden">
            A card signs its holder in, so hand each to its owner. Cards that are in use keep working when you
            print more.
          </p>
          {/\/\/(127\.|localhost|\[::1\])/.test(poster.address) && (
            <p className="card border-gold print:hidden">
              These cards lead to this computer only. For tablets, start Meno with{" "}
              <code>meno serve --lan</code> and come back here.
            </p>
          )}
          <Buttons>
            <button type="button" className="button button-primary" onClick={() => print()}>
              Print
            </button>
          </Buttons>
          <div className="grid gap-3 md:grid-cols-2 print:grid-cols-2">
            {cards.map((card) => (
              <Card key={card.learner} card={card} />
            ))}
          </div>
        </div>
      )}
    </Loaded>
  );
}
