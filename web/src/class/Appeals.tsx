import { useQuery } from "@tanstack/react-query";
import { answer, api } from "../api/client";
import { byId, change } from "../api/queries";
import { Action } from "../ui/form/Action";
import { Item, List, Loaded } from "../ui/Loaded";
import { Parts } from "../ui/Parts";
import { Section } from "../ui/Sheet";
import { useClass } from "./context";

const judges = {
  code: "Meno marked it",
  model: "An AI model marked it",
  assistant: "The learner’s own assistant marked it",
  nobody: "",
};

const rulings = { true: "It’s right", false: "It’s wrong" };

export function useAppeals() {
  const { id } = useClass();
  return useQuery({
    queryKey: ["appeals", id],
    queryFn: () => answer(api.GET("/api/v1/classes/{id}/appeals", byId(id))),
    refetchInterval: 5000,
  });
}

/** Quiz answers that learners have asked a teacher to mark. It shows nothing while there are none. */
export function Appeals() {
  const query = useAppeals();
  if (query.data ? query.data.appeals.length === 0 : !query.error) return null;
  return (
    <Section
      title="Answers to mark"
      note="From quizzes in Study. You see only those that a learner sends you."
    >
      <Loaded query={query}>
        {({ appeals }) => (
          <List>
            {appeals.map((appeal) => (
              <Item
                key={appeal.id}
                buttons={[true, false].map((correct) => (
                  <Action
                    key={String(correct)}
                    label={`${rulings[`${correct}`]}: ${appeal.learner}, “${appeal.given}”`}
                    run={() =>
                      change(
                        api.POST("/api/v1/appeals/{id}/ruling", { ...byId(appeal.id), body: { correct } }),
                      )
                    }
                  >
                    {rulings[`${correct}`]}
                  </Action>
                ))}
              >
                <Parts parts={appeal.prompt.parts} />
                <p>
                  <strong>{appeal.learner}:</strong> {appeal.given}
                </p>
                <Parts parts={[{ kind: "text", text: "The key: " }, ...appeal.key.parts]} />
                <p className="text-pencil text-sm">
                  {judges[appeal.judge]
                    ? `${judges[appeal.judge]} ${appeal.correct ? "right" : "wrong"}.`
                    : "It has not been marked."}
                  {appeal.source === "assistant" &&
                    " The question and its key came from the learner’s own assistant."}
                </p>
              </Item>
            ))}
          </List>
        )}
      </Loaded>
    </Section>
  );
}
