import { useState } from "react";
import { keep, recall } from "../../api/tabStore";

export type Draft = {
  text: string;
  set: (text: string) => void;
  /** Takes out what was sent, and leaves anything typed since. */
  remove: (sent: string) => void;
};

/** A lesson's draft is named by its problem's id. This is the name of the welcome page's. */
export const newProblemDraft = "new";

export function keepDraft(name: string, text: string): void {
  keep(`draft.${name}`, text);
}

export function moveDraft(from: string, to: string): void {
  keepDraft(to, recall(`draft.${from}`));
  keepDraft(from, "");
}

/** Unsent text that survives a reload. */
export function useDraft(name: string): Draft {
  const current = () => recall(`draft.${name}`);
  const [text, setText] = useState(current);
  const set = (next: string) => {
    keepDraft(name, next);
    setText(next);
  };
  return { text, set, remove: (sent) => set(withoutSent(current(), sent)) };
}

export function withoutSent(draft: string, sent: string): string {
  const typed = draft.trimStart();
  return typed.startsWith(sent) ? typed.slice(sent.length).trimStart() : draft;
}
