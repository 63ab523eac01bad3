import type { Skill, SkillCategory } from "../api/types";

/** What children call things, and what the skills call them. Lessons know the same names. */
const everyday: [RegExp, string][] = [
  [/\btimes( tables?)?\b/gi, "multiplying"],
  [/\b(tak(e|ing) ?aways?|minus)\b/gi, "subtracting"],
  [/\b(plus|sums)\b/gi, "adding"],
  [/\bpercentages?\b/gi, "percent"],
];

/** The skills in whose name or category every word of the query starts a word. */
export function findSkills(categories: SkillCategory[], query: string): Skill[] {
  const asked = everyday.reduce((text, [said, meant]) => text.replace(said, meant), query);
  const wanted = words(asked).map((word) => word.replace(/(?<=...)s$/, ""));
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
