import { Parts } from "../ui/Parts";
import { Scroller } from "../ui/Scroller";
import type { Asked } from "./types";

/** The mark on an answer, and why. */
export function Reason({ feedback }: { feedback: NonNullable<Asked["feedback"]> }) {
  return (
    <Scroller className="mt-4 font-serif text-[1.0625rem]/relaxed">
      <p className={`font-bold font-sans ${feedback.correct ? "text-right" : "text-wrong"}`}>
        {feedback.correct ? "Yes, that’s right." : "Not this time. The right answer has a tick."}
      </p>
      {feedback.remark && <Parts parts={feedback.remark.parts} />}
      <Parts parts={feedback.why.parts} />
    </Scroller>
  );
}
