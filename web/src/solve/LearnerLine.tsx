import type { Message } from "../api/types";
import { PhotoView } from "../photo/PhotoView";
import { Icon } from "../ui/Icon";
import { Parts } from "../ui/Parts";
import { Row } from "../ui/Row";
import { Scroller } from "../ui/Scroller";
import { markFor } from "./marks";

const pens = {
  right: { colour: "text-correct", shape: "size-7 stroke-[2.2] sm:size-9" },
  wrong: { colour: "text-wrong", shape: "size-6 stroke-[2.2] sm:size-7" },
  pencil: { colour: "text-pencil", shape: "size-6 sm:size-7" },
};

/** What the learner wrote, in blue ink, marked in the margin. */
export function LearnerLine({ message, fresh }: { message: Message; fresh: boolean }) {
  const mark = markFor(message);
  const pen = pens[mark?.pen ?? "pencil"];
  const isMaths = message.parts.every((part) => part.kind === "maths" || !part.text.trim());
  const size = isMaths ? "text-[1.375rem]/tight sm:text-[1.75rem]/tight" : "text-lg italic sm:text-xl";
  const underline = message.verdict === "correct" ? "-mb-px border-correct border-b-4 border-double" : "";

  return (
    <Row
      className="items-center"
      margin={
        mark && (
          <Icon
            name={mark.shape}
            className={`${pen.colour} ${pen.shape} ${fresh ? "motion-safe:animate-draw" : ""}`}
          />
        )
      }
    >
      <div className="flex flex-wrap items-baseline justify-between gap-x-5 border-feint border-b">
        <span className="sr-only">You wrote: </span>
        <Scroller className={`font-serif text-accent ${size} ${underline}`}>
          <Parts parts={message.parts} />
        </Scroller>
        {mark && (
          <p className={`pb-1 font-medium font-serif italic max-sm:text-sm ${pen.colour}`}>{mark.words}</p>
        )}
      </div>
      {message.photo_id && (
        <div className="mt-2">
          <PhotoView id={message.photo_id} className="h-20 max-w-full" />
        </div>
      )}
    </Row>
  );
}
