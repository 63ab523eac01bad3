import type { Skill, SkillCategory } from "../api/types";

/** The skills in whose name or category every word of the query starts a word. */
export function findSkills(categories: SkillCategory[], query: string): Skill[] {
  const wanted = words(query).map((word) => word.replace(/(?<=...)s$/, ""));
  return categories.flatMap(({ name, skills }) =>
    skills.filter((skill) => {
      const own = words(`${skill.name} ${skill.id} ${name}`);
      return wanted.every((start) => own.some((word) => word.startsWith(start)));
    }),
  );
}

function words(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}
