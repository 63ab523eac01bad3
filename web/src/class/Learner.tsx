import { useState } from "react";
import { answer, api } from "../api/client";
import { change } from "../api/queries";
import type { Schemas } from "../api/types";
import { Card } from "../ui/Card";
import { Cancel } from "../ui/Dialog";
import { Action } from "../ui/form/Action";
import { AgeAndGrade } from "../ui/form/AgeAndGrade";
import { Field } from "../ui/form/Field";
import { Form, type Values } from "../ui/form/Form";
import { Buttons } from "../ui/Sheet";
import { forgetCards } from "./Cards";
import { useClass } from "./context";
import { OnlyHere } from "./OnlyHere";

export const particulars = (value: Values) => ({
  name: value("name"),
  age: Number(value("age")),
  grade: Number(value("grade")),
});

/** What a teacher can do about one learner. */
export function Learner({ learner, close }: { learner: Schemas["ClassMember"]; close: () => void }) {
  const { id, words, archived } = useClass();
  const [card, setCard] = useState<Schemas["ClassCard"]>();
  const { name, managed } = learner;
  const path = { id, learner: learner.id };

  const save = (value: Values) =>
    change(
      api.PUT("/api/v1/classes/{id}/learners/{learner}", { params: { path }, body: particulars(value) }),
    ).then(close);
  const show = async () =>
    setCard(
      (
        await answer(
          api.POST("/api/v1/classes/{id}/cards", { params: { path: { id } }, body: { learner: learner.id } }),
        )
      ).cards[0],
    );
  const reset = async () =>
    setCard(
      await answer(api.POST("/api/v1/classes/{id}/learners/{learner}/reset", { params: { path } })).finally(
        forgetCards,
      ),
    );
  const remove = (erase: boolean) =>
    change(api.DELETE("/api/v1/classes/{id}/learners/{learner}", { params: { path, query: { erase } } }));

  return (
    <div className="grid grid-cols-1 gap-5">
      <Form action="Save" send={save} beside={<Cancel onClick={close}>Close</Cancel>}>
        <Field name="name" label="Name" defaultValue={name} maxLength={80} autoComplete="off" required />
        {managed && <AgeAndGrade {...learner} />}
      </Form>
      {card && <Card card={card} />}
      {card && <OnlyHere address={card.address}>This card works</OnlyHere>}
      <Buttons>
        {managed && !archived && (
          <>
            <Action run={show}>Show a card</Action>
            <Action
              ask={{
                title: `Reset ${name}’s sign-in?`,
                text: "Their cards and any password stop working, and they are signed out everywhere. You get a new card for them. Their work stays.",
                action: "Reset",
              }}
              run={reset}
            >
              Reset a lost card or password
            </Action>
          </>
        )}
        <Action
          ask={{
            title: `Take ${name} out?`,
            text: "They keep their account and their work, and you stop seeing it.",
            action: "Take out",
          }}
          run={() => remove(false)}
        >
          Take out of the {words.group}
        </Action>
        {managed && (
          <Action
            className="text-wrong"
            ask={{
              title: `Delete ${name}’s account?`,
              text: "All their work goes with it, and cannot be brought back.",
              action: "Delete",
            }}
            run={() => remove(true)}
          >
            Delete their account
          </Action>
        )}
      </Buttons>
    </div>
  );
}
