import { api } from "../api/client";
import { byId } from "../api/queries";
import type { Schemas } from "../api/types";
import { useMade } from "../study/api";

export type Grading = Schemas["GraderGrading"];
export type Summary = Schemas["GraderSummary"];
export type Marked = Schemas["GraderQuestion"];
export type ClassSet = Schemas["GraderSet"];
export type Script = Schemas["GraderScript"];

const isBusy = ({ status }: { status: string }) => status === "processing";

export function useGrading(id: string) {
  return useMade(["grading", id], () => api.GET("/api/v1/gradings/{id}", byId(id)), isBusy);
}

export function useClassSet(id: string) {
  return useMade(["class set", id], () => api.GET("/api/v1/papers/{id}", byId(id)), isBusy);
}

export const ofQuestion = (id: string, label: string) => ({ params: { path: { id, label } } });

/** The options of a request whose body is a form. Empty fields are left out. */
export function asParts(fields: Record<string, string | File[]>) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) {
    for (const each of [value].flat()) if (each) form.append(name, each);
  }
  return { body: {} as never, bodySerializer: () => form };
}

export const figure = (score: number) => score.toLocaleString("en-GB", { maximumFractionDigits: 2 });
