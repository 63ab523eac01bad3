import type { Message } from "../api/types";
import type { IconName } from "../ui/Icon";

/** A mark has a shape and words, so colour is never the only sign. */
export type Mark = { shape: IconName; words: string; pen: "right" | "wrong" | "pencil" };

type Marking = Pick<Message, "verdict" | "progress" | "judged_by_model">;

export function markFor(message: Marking): Mark | undefined {
  const mark = plainMark(message);
  if (!mark || !message.judged_by_model) return mark;
  // In pencil, because a model's opinion is not the engine's check.
  return message.verdict === "wrong"
    ? { shape: "cross", words: "The AI model doubts this (unchecked)", pen: "pencil" }
    : { shape: "tick", words: "The AI model accepts this (unchecked)", pen: "pencil" };
}

function plainMark({ verdict, progress }: Marking): Mark | undefined {
  switch (verdict) {
    case "correct":
      return { shape: "ticks", words: "Correct!", pen: "right" };
    case "valid":
      return progress
        ? { shape: "tick", words: "Good step", pen: "right" }
        : { shape: "level", words: "True, but no nearer yet", pen: "pencil" };
    case "wrong":
      return { shape: "cross", words: "Not quite", pen: "wrong" };
    case "unreadable":
      return { shape: "query", words: "Couldn’t read this", pen: "pencil" };
    case "unknown":
      return { shape: "wave", words: "Not marked", pen: "pencil" };
    case "talk":
    case undefined:
      return undefined;
  }
}
