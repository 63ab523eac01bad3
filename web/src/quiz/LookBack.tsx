import { Options } from "./Options";
import { Reason } from "./Reason";
import type { Sheet } from "./types";

/** A finished quiz's questions and reasons, folded away. */
export function LookBack({ sheet }: { sheet: Sheet }) {
  return (
    <details className="mt-2">
      <summary className="link w-fit cursor-pointer py-2.5">Look back at the questions</summary>
      <ol className="divide-y divide-rule">
        {sheet.questions.map((question) => (
          <li key={question.id} className="py-4">
            <Options question={question} />
            {question.feedback && <Reason feedback={question.feedback} />}
          </li>
        ))}
      </ol>
    </details>
  );
}
