import { useQuery } from "@tanstack/react-query";
import { Link } from "react-router";
import { answer, api } from "../api/client";
import { byId } from "../api/queries";
import { keep, recall } from "../api/tabStore";
import type { Schemas } from "../api/types";
import { Card } from "../ui/Card";
import { Empty, Loaded } from "../ui/Loaded";
import { Print } from "../ui/Print";
import { Buttons } from "../ui/Sheet";
import { useClass, useLearners } from "./context";
import { OnlyHere } from "./OnlyHere";

/** A page of join cards to print and cut up. */
export function Cards() {
  const { base, words } = useClass();
  return (
    <Loaded query={useLearners()}>
      {({ learners }) => {
        const managed = learners.filter((learner) => learner.managed);
        return managed.length > 0 ? (
          <Sheaf of={JSON.stringify(managed.map(({ id, name }) => [id, name]))} />
        ) : (
          <Empty>
            Cards are for {words.learners} who have no account of their own.{" "}
            <Link to={`${base}/learners`} className="link">
              Add some
            </Link>{" "}
            first.
          </Empty>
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
          <OnlyHere address={poster.address}>These cards work</OnlyHere>
          <Buttons>
            <Print primary />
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
