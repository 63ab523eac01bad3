import type { Difficulty, Tags } from "../api/types";

export const difficulties: { id: Difficulty; name: string }[] = [
  { id: "easy", name: "Easy" },
  { id: "medium", name: "Medium" },
  { id: "hard", name: "Hard" },
];

/** A problem's skill, or failing that its category, and how hard it is. */
export function describeTags({ skill_name, category_name, difficulty }: Tags): string {
  return `${skill_name ?? category_name} · ${difficulties.find(({ id }) => id === difficulty)?.name}`;
}
