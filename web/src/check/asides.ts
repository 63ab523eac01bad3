import type { Message, Problem } from "../api/types";

/** Parts the working from what was asked after its end, which is shown with the check. */
export function splitAsides({ status, messages }: Pick<Problem, "status" | "messages">): {
  working: Message[];
  asides: Message[];
} {
  const lastLine = messages.findLastIndex(({ role, verdict }) => role === "learner" && verdict !== "talk");
  const hasEnded = status === "solved" || (status === "finished" && endsWithItsLine(messages, lastLine));
  const end = hasEnded && lastLine >= 0 ? lastLine + 2 : messages.length;
  return { working: messages.slice(0, end), asides: messages.slice(end) };
}

/** An argument that was finished by hints, and not by an accepted line, has no check to ask about. */
function endsWithItsLine(messages: Message[], line: number): boolean {
  const verdict = messages[line]?.verdict;
  const isAccepted = verdict === "valid" || verdict === "correct";
  return isAccepted && !messages.slice(line + 2).some((message) => message.hint_level);
}
