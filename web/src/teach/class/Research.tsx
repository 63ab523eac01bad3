import { api } from "../../api/client";
import { byId, change, useRead } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { useClass } from "../../class/context";
import { Action } from "../../ui/form/Action";
import { Area, Select } from "../../ui/form/Field";
import { Form } from "../../ui/form/Form";
import { Item, List, Loaded } from "../../ui/Loaded";
import { Section } from "../../ui/Sheet";
import { moment } from "../../ui/time";

export function Research() {
  const { id, words } = useClass();
  const query = useRead(["research", id], () => api.GET("/api/v1/classes/{id}/study", byId(id)));
  return (
    <Loaded query={query}>
      {({ consent_text, pinned_model, models, learners }) => (
        <>
          <Section
            title="A research study"
            note="Only for a study of how people learn in Teach. For ordinary lessons, leave this page as it is."
          >
            <Form
              action="Save"
              done="Saved."
              send={(value) =>
                change(
                  api.PUT("/api/v1/classes/{id}/study", {
                    ...byId(id),
                    body: { consent_text: value("consent"), pinned_model: value("model") },
                  }),
                )
              }
            >
              <Area
                label="What they are asked to agree to"
                help="Each must answer before using Teach, and again if you change these words. Whoever says no can still use it."
                name="consent"
                rows={5}
                maxLength={4000}
                defaultValue={consent_text}
              />
              <Select
                label="Pin the model"
                help="Pip, the computer classmate, is then played by this AI model alone, and pauses when it cannot answer."
                name="model"
                defaultValue={pinned_model}
              >
                <option value="">{models.length > 0 ? "Not pinned" : "No model is connected"}</option>
                {[...new Set([...models, pinned_model])].filter(Boolean).map((model) => (
                  <option key={model}>{model}</option>
                ))}
              </Select>
            </Form>
          </Section>
          {consent_text && (
            <Section
              title="Consent"
              note="Record an answer yourself if it came on paper, such as from a parent."
            >
              <List empty={`There are no ${words.learners} yet.`}>
                {learners.map((learner) => (
                  <Participant key={learner.id} learner={learner} />
                ))}
              </List>
            </Section>
          )}
        </>
      )}
    </Loaded>
  );
}

const answers = { unanswered: "Has not answered", agreed: "Agreed", declined: "Declined" };

function Participant({ learner }: { learner: Schemas["ResearchParticipant"] }) {
  const { id } = useClass();
  const { name, answer, by_teacher, answered_at } = learner;
  const record = (agree: boolean, text: string) => (
    <Action
      label={`${text}: ${name}`}
      run={() =>
        change(
          api.PUT("/api/v1/classes/{id}/learners/{learner}/consent", {
            params: { path: { id, learner: learner.id } },
            body: { agree },
          }),
        )
      }
    >
      {text}
    </Action>
  );
  return (
    <Item
      buttons={
        <>
          {(answer === "unanswered" || (answer === "declined" && by_teacher)) && record(true, "Record a yes")}
          {answer !== "declined" && record(false, "Record a no")}
        </>
      }
    >
      <p className="font-semibold">{name}</p>
      <p className="text-pencil text-sm">
        {answers[answer]}
        {answered_at && ` on ${moment(answered_at)}`}
        {by_teacher && ", as a teacher recorded"}
      </p>
    </Item>
  );
}
