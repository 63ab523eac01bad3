import { useState } from "react";
import { Link, useNavigate } from "react-router";
import { api } from "../../api/client";
import { byId, change } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { Care } from "../../ui/Care";
import { Cancel, Opener } from "../../ui/Dialog";
import { Action } from "../../ui/form/Action";
import { Area } from "../../ui/form/Field";
import { Form } from "../../ui/form/Form";
import { Icon } from "../../ui/Icon";
import { Empty, Item, List, Loaded } from "../../ui/Loaded";
import { Parts } from "../../ui/Parts";
import { counted } from "../../ui/plural";
import { Scroller } from "../../ui/Scroller";
import { Buttons, Section } from "../../ui/Sheet";
import { type Book, sources, useMade } from "../api";
import { CardFace } from "../CardFace";
import { Maker } from "./Maker";

type Card = Schemas["Flashcard"];

const forms = {
  choice: "Multiple choice",
  blank: "Fill in the blank",
  true_false: "True or false",
  mixed: "A mixture",
} as const;
const atOnce = 50;

export function Flashcards({ book: { id } }: { book: Book }) {
  const query = useMade(
    ["flashcards", id],
    () => api.GET("/api/v1/documents/{id}/flashcards", byId(id)),
    ({ status }) => status === "working",
  );
  const navigate = useNavigate();
  const [shown, setShown] = useState(atOnce);
  const make = (use_model: boolean) =>
    change(api.POST("/api/v1/documents/{id}/flashcards", { ...byId(id), body: { use_model } }));
  const quiz = async (form: keyof typeof forms) => {
    const made = await change(api.POST("/api/v1/documents/{id}/quizzes", { ...byId(id), body: { form } }));
    await navigate(`/study/quizzes/${made.id}`);
  };

  return (
    <Loaded query={query}>
      {({ cards, ...progress }) => (
        <>
          {cards.length > 0 && <Flip cards={cards} />}
          {cards.length > 0 && (
            <Section
              title="Learn them for good"
              note="Mark how well you know each card, and Today brings it back just before you would forget it."
            >
              <Link to={`/study/review?document=${id}`} className="button button-primary justify-self-start">
                Review cards
              </Link>
            </Section>
          )}
          {cards.length > 0 && (
            <Section title="Quiz me">
              <Buttons>
                {(Object.keys(forms) as (keyof typeof forms)[]).map((form) => (
                  <Action key={form} run={() => quiz(form)}>
                    {forms[form]}
                  </Action>
                ))}
              </Buttons>
            </Section>
          )}
          <Section
            title={cards.length > 0 ? counted(cards.length, "card") : "No cards yet"}
            note={
              cards.length > 0 &&
              "Cards that you add, change or review are kept when the rest are made again."
            }
          >
            {cards.length === 0 && progress.status !== "working" && !progress.note && (
              <Empty>
                {progress.status === "none"
                  ? "Cards are made from the whole document."
                  : "Meno found no definitions or key terms. You can add cards of your own."}
              </Empty>
            )}
            <Maker what="flashcards" progress={progress} make={make} />
            <Buttons>
              <Opener name="Add a card" title="Add a card">
                {(close) => <CardForm book={id} close={close} />}
              </Opener>
              {cards.length > 0 && (
                <a href={`/api/v1/documents/${id}/flashcards/anki`} download className="button">
                  Export for Anki
                </a>
              )}
            </Buttons>
            <List>
              {cards.slice(0, shown).map((card) => (
                <Entry key={card.id} book={id} card={card} />
              ))}
            </List>
            {shown < cards.length && <Cancel onClick={() => setShown(shown + 4 * atOnce)}>Show more</Cancel>}
          </Section>
        </>
      )}
    </Loaded>
  );
}

function Flip({ cards }: { cards: Card[] }) {
  const [turns, setTurns] = useState(0);
  const [turned, setTurned] = useState(false);
  const index = ((turns % cards.length) + cards.length) % cards.length;
  const card = cards[index] as Card;
  const step = (by: number, name: string, icon: "left" | "right") => (
    <button
      type="button"
      aria-label={name}
      className="button px-0"
      onClick={() => {
        setTurns(turns + by);
        setTurned(false);
      }}
    >
      <Icon name={icon} />
    </button>
  );
  return (
    <section aria-label="Flashcard" className="grid gap-3">
      <CardFace card={card} turned={turned} />
      <div className="flex items-center justify-center gap-2">
        {step(-1, "Previous card", "left")}
        <button type="button" className="button button-primary" onClick={() => setTurned(!turned)}>
          {turned ? "Hide the back" : "Turn it over"}
        </button>
        {step(1, "Next card", "right")}
      </div>
      <p className="text-center text-pencil text-sm">
        {index + 1} of {cards.length} · {sources[card.source]}
      </p>
    </section>
  );
}

function Entry({ book, card }: { book: string; card: Card }) {
  const { front, back, id } = card;
  return (
    <Item
      buttons={
        <>
          <Opener name="Edit" label={`Edit: ${front.text}`} title="Edit a card">
            {(close) => <CardForm book={book} card={card} close={close} />}
          </Opener>
          <Action
            label={`Delete: ${front.text}`}
            ask={{ title: "Delete this card?", text: front.text, action: "Delete" }}
            run={() => change(api.DELETE("/api/v1/flashcards/{id}", byId(id)))}
          >
            Delete
          </Action>
        </>
      }
    >
      <Scroller className="font-serif">
        <strong className="font-semibold">
          <Parts parts={front.parts} />
        </strong>
        <Parts parts={back.parts} />
      </Scroller>
    </Item>
  );
}

function CardForm({ book, card, close }: { book: string; card?: Card; close: () => void }) {
  const [care, setCare] = useState<string>();
  return (
    <Form
      action="Save"
      beside={<Cancel onClick={close} />}
      send={async (value) => {
        const body = { card_id: card?.id, front: value("front"), back: value("back") };
        const deck = await change(api.PATCH("/api/v1/documents/{id}/flashcards", { ...byId(book), body }));
        if (deck.care) setCare(deck.care);
        else close();
      }}
    >
      <Area
        name="front"
        label="Front"
        help="A term, or a question. Maths goes between dollar signs."
        required
        maxLength={600}
        defaultValue={card?.front.text}
      />
      <Area name="back" label="Back" required maxLength={600} rows={3} defaultValue={card?.back.text} />
      {care && <Care text={care} />}
    </Form>
  );
}
