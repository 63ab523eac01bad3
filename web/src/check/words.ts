import type { Sheet } from "../quiz/types";

type Score = Pick<Sheet, "right" | "total" | "passed">;

/** A quiz's result for a child: what they did, and what it means. */
export function resultWords({ right, total, passed }: Score): { title: string; text: string } {
  const count = `You got ${right} out of ${total}.`;
  if (right === total)
    return { title: "You really know this", text: `${count} You can see how the method works.` };
  if (passed) return { title: "You’ve got the idea", text: `${count} That is a pass.` };
  return {
    title: "This one needs a bit more practice",
    text: `${count} That’s all right: a method takes time to sink in. I’ve marked this problem, so that if you have a teacher here they can go over it with you.`,
  };
}
