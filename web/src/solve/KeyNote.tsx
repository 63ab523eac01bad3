import type { Problem } from "../api/types";

const bases: Record<NonNullable<Problem["key_basis"]>, string> = {
  proved: "",
  arithmetic_checked: "An AI model set this problem up, and Meno checked its arithmetic.",
  model: "An AI model worked this problem out. Its steps are unchecked.",
  teacher: "This problem came with its own answer key.",
};

/** Says what the marks rest on, where that is not the engine's own working. */
export function KeyNote({ problem }: { problem: Problem }) {
  const note = problem.key_basis && bases[problem.key_basis];
  return note ? <p className="w-full pb-1">{note}</p> : null;
}
