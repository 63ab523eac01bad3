import type { components } from "./schema.gen";

export type Schemas = components["schemas"];

export type Problem = Schemas["Problem"];
export type ProblemList = Schemas["ProblemList"];
export type ProblemSummary = Schemas["ProblemSummary"];
export type Message = Schemas["Message"];
export type Part = Schemas["Part"];
export type Marked = Schemas["Marked"];
export type Turn = Schemas["Turn"];
export type Tags = Schemas["Tags"];
export type Difficulty = Tags["difficulty"];
export type Skill = Schemas["Skill"];
export type SkillCategory = Schemas["SkillCategory"];
export type Picture = Schemas["Picture"];

/** Where the learner stands. A problem, a marked line and a finished turn all carry it. */
export type Standing = Omit<Marked, "verdict" | "message">;
