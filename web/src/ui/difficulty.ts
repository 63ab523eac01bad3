import type { Difficulty, Tags } from "../api/types";

export const difficulties: { id: Difficulty; name: string }[] = [
  { id: "easy", name: "Easy" },
  { id: "medium", name: "Medium" },
  { id: "hard", name: "Hard" },
];

/** A difficulty as every place writes it. A teacher's exercise may have a word of its own. */
export const nameOf = (difficulty: string) =>
  difficulties.find(({ id }) => id === difficulty)?.name ?? difficulty;

/** A problem's skill, or failing that its category, and how hard it is. */
export function describeTags({ skill_name, category_name, difficulty }: Tags): string {
  return `${skill_name ?? category_name} · ${nameOf(difficulty)}`;
}
