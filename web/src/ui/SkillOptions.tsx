import { useSkills } from "../api/practice";

/** The categories that no skill belongs to. */
export const otherCategories = {
  "word-problems": "Word problems",
  reasoning: "Proofs and reasoning",
  other: "Other maths",
};

export const difficulties = { easy: "Easy", medium: "Medium", hard: "Hard" };

/** Every skill, by category, for a menu. */
export function SkillOptions() {
  return useSkills().data?.categories.map(({ id, name, skills }) => (
    <optgroup key={id} label={name}>
      {skills.map((skill) => (
        <option key={skill.id} value={skill.id}>
          {skill.name}
        </option>
      ))}
    </optgroup>
  ));
}
