import { Parts } from "../ui/Parts";
import { Scroller } from "../ui/Scroller";
import type { Asked } from "./types";

const judges = {
  code: "",
  model: " Marked by an AI model.",
  assistant: " Marked by your assistant.",
  teacher: " Marked by your teacher.",
};

/** The mark on an answer, and why. */
export function Reason({ feedback }: { feedback: NonNullable<Asked["feedback"]> }) {
  return (
    <Scroller className="mt-4 font-serif text-[1.0625rem]/relaxed">
      {feedback.judge !== "nobody" && (
        <p className={`font-bold font-sans ${feedback.correct ? "text-correct" : "text-wrong"}`}>
          {feedback.correct ? "Yes, that’s right." : "Not this time."}
          {!feedback.correct && feedback.right_id && " The right answer has a tick."}
          <span className="font-normal text-pencil text-sm">{judges[feedback.judge]}</span>
        </p>
      )}
      {!feedback.right_id && (!feedback.correct || feedback.judge !== "code") && (
        <Parts parts={[{ kind: "text", text: "The answer: " }, ...feedback.key.parts]} />
      )}
      {feedback.remark && <Parts parts={feedback.remark.parts} />}
      {feedback.why.text && <Parts parts={feedback.why.parts} />}
    </Scroller>
  );
}
