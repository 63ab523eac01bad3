import type { Message, Problem, Standing } from "./types";

export const lastSeq = (messages: Message[]) => messages.at(-1)?.seq ?? -1;

/** Adds news of a turn to a problem. News can be repeated, or older than what is already known. */
export function advance(problem: Problem, standing: Standing, news: Message[]): Problem {
  const bySeq = new Map([...problem.messages, ...news].map((message) => [message.seq, message]));
  const messages = [...bySeq.values()].sort((a, b) => a.seq - b.seq);
  const isOld = lastSeq(news) < lastSeq(problem.messages);
  return isOld ? { ...problem, messages } : { ...problem, ...standing, messages };
}
