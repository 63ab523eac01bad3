import { useMutation, useQuery } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { Link, useSearchParams } from "react-router";
import { answer, api } from "../api/client";
import { byId } from "../api/queries";
import type { Schemas } from "../api/types";
import { Failure } from "../ui/Failure";
import { Empty, Loaded } from "../ui/Loaded";
import { counted } from "../ui/plural";
import { Buttons, Sheet } from "../ui/Sheet";
import { day } from "../ui/time";
import { CardFace } from "./CardFace";

type Card = Schemas["Flashcard"];

const grades = { again: "I forgot", hard: "Hard", good: "Good", easy: "Easy" } as const;
type Grade = keyof typeof grades;

export function Review() {
  const document = useSearchParams()[0].get("document") ?? undefined;
  // A sitting keeps the cards that it began with.
  const query = useQuery({
    queryKey: ["reviews", document],
    queryFn: () => answer(api.GET("/api/v1/reviews", { params: { query: { document } } })),
    gcTime: 0,
    staleTime: Number.POSITIVE_INFINITY,
  });
  return (
    <Sheet
      title="Review cards"
      lead="Say the back to yourself, turn the card over, and tell Meno how it went."
    >
      <Loaded query={query}>
        {({ cards }) =>
          cards.length === 0 ? (
            <Empty>
              No cards are due. Meno will bring each one back just before you would forget it. To make cards,
              open a book in{" "}
              <Link to="/study" className="link">
                your library
              </Link>
              .
            </Empty>
          ) : (
            <Sitting key={query.dataUpdatedAt} cards={cards} more={query.refetch} />
          )
        }
      </Loaded>
    </Sheet>
  );
}

function Sitting({ cards, more }: { cards: Card[]; more: () => unknown }) {
  const [[card, ...rest], setLeft] = useState(cards);
  const [turned, setTurned] = useState(false);
  const buttons = useRef<HTMLDivElement>(null);
  const review = useMutation({
    mutationFn: ({ id, grade }: { id: string; grade: Grade }) =>
      answer(api.POST("/api/v1/flashcards/{id}/reviews", { ...byId(id), body: { grade } })),
    onSuccess: (reviewed, { grade }) => {
      setLeft(grade === "again" ? [...rest, reviewed] : rest);
      setTurned(false);
    },
  });
  const last = review.data;
  useEffect(() => {
    if (turned || last) buttons.current?.querySelector<HTMLElement>(".button-primary")?.focus();
  }, [turned, last]);

  return (
    <div ref={buttons} className="grid grid-cols-1 gap-3">
      {card && <CardFace card={card} turned={turned} />}
      {card && (
        <div className="flex flex-wrap justify-center gap-2">
          {turned ? (
            (Object.keys(grades) as Grade[]).map((grade) => (
              <button
                key={grade}
                type="button"
                aria-disabled={review.isPending}
                className={`button max-sm:px-2.5 ${grade === "good" ? "button-primary" : ""}`}
                onClick={() => review.isPending || review.mutate({ id: card.id, grade })}
              >
                {grades[grade]}
              </button>
            ))
          ) : (
            <button type="button" className="button button-primary" onClick={() => setTurned(true)}>
              Turn it over
            </button>
          )}
        </div>
      )}
      {review.error && <Failure message={review.error.message} />}
      <p role="status" className={card ? "text-center text-pencil text-sm" : "font-serif text-lg"}>
        {card
          ? `${counted(rest.length + 1, "card")} to go.`
          : `Well done: you have reviewed ${counted(cards.length, "card")}.`}{" "}
        {last?.due_on &&
          review.variables?.grade !== "again" &&
          `The last comes back on ${day(`${last.due_on}T12:00`)}.`}
      </p>
      {!card && (
        <Buttons>
          <Link to="/" className="button button-primary">
            Back to Today
          </Link>
          <button type="button" className="button" onClick={more}>
            Look for more
          </button>
        </Buttons>
      )}
    </div>
  );
}
