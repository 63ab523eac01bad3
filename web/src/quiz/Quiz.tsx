import { type ReactNode, useState } from "react";
import { Card } from "./Card";
import { Question } from "./Question";
import type { Answer, Sheet } from "./types";

const writers = {
  engine: "Built-in question",
  model: "Written by an AI model, and unchecked",
  assistant: "Written by your assistant",
};

type Props = {
  sheet: Sheet;
  /** How often the learner has asked to be taken to it. */
  calls: number;
  send: (answer: Answer) => Promise<unknown>;
  /** What follows the last reason. It is told whether the learner has just come from there. */
  children: (justNow: boolean) => ReactNode;
};

/** A quiz, one question at a time. After a reload it goes on from the first that is unanswered. */
export function Quiz({ sheet, calls, send, children }: Props) {
  const [first] = useState(() => sheet.questions.filter(({ feedback }) => feedback).length);
  const [place, setPlace] = useState(first);
  const question = sheet.questions[place];
  if (!question) return children(place > first);

  return (
    <Card
      key={question.id}
      title={`Question ${place + 1} of ${sheet.total}`}
      label={writers[question.source]}
      calls={calls + place - first}
    >
      <Question
        question={question}
        onward={place + 1 < sheet.total ? "Next question" : "See how I did"}
        send={send}
        onNext={() => setPlace(place + 1)}
      />
    </Card>
  );
}
