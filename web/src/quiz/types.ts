import type { components } from "../api/schema.gen";

export type Sheet = components["schemas"]["Sheet"];
export type Asked = components["schemas"]["Asked"];
export type Answer = { question_id: string; option_id: string };
