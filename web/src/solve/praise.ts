import type { Message } from "../api/types";

/** One true sentence about how the learner got there. */
export function praise(messages: Pick<Message, "verdict" | "progress" | "hint_level">[]): string {
  const steps = messages.filter(({ verdict, progress }) => progress || verdict === "correct").length;
  if (messages.some(({ verdict }) => verdict === "wrong")) return "You hit a snag, and you put it right.";
  if (messages.some(({ hint_level }) => hint_level)) return "You kept going when it was hard.";
  return steps > 1 ? `${steps} good steps, and not one hint.` : "Straight there, without a hint.";
}
