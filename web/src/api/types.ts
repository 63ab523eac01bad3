import type { operations } from "./schema.gen";

type Answer<Name extends keyof operations> = operations[Name]["responses"] extends {
  200: { content: { "application/json": infer Body } };
}
  ? Body
  : never;

export type Problem = Answer<"get_problem">;
export type ProblemPage = Answer<"list_problems">;
export type Turn = Answer<"take_turn">;

export type ProblemSummary = ProblemPage["problems"][number];
export type Message = Problem["messages"][number];
export type Part = Message["parts"][number];
export type Verdict = NonNullable<Message["verdict"]>;

/** Where the learner stands. A problem, a marked line and a finished turn all carry it. */
export type Standing = Omit<Turn, "verdict" | "reply" | "messages">;

/** The `verdict` event of a streamed turn. */
export type Marked = Standing & { verdict: Verdict; message: Message };
