import type { Message, Problem } from "../api/types";

/** Parts the working from what was asked after its end, which is shown with the check. */
export function splitAsides({ status, messages }: Pick<Problem, "status" | "messages">): {
  working: Message[];
  asides: Message[];
} {
  const lastLine = messages.findLastIndex(({ role, verdict }) => role === "learner" && verdict !== "talk");
  const hasEnded = (status === "solved" || status === "finished") && lastLine >= 0;
  const end = hasEnded ? lastLine + 2 : messages.length;
  return { working: messages.slice(0, end), asides: messages.slice(end) };
}
