import type { Asked } from "../../quiz/types";

/** A question for a voice, with the letters by which an option can be named. */
export function aloud({ prompt, options, kind }: Asked): string {
  const lettered =
    kind === "choice" ? options.map(({ text }, index) => `Option ${"ABCD"[index]}: ${text}`) : [];
  return [prompt.text, ...lettered].join("\n\n");
}
