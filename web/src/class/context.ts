import { createContext, use } from "react";
import { api } from "../api/client";
import { byId, useRead } from "../api/queries";
import type { Schemas } from "../api/types";

/** A family is a class in other words. */
export const wordings = {
  school: {
    group: "class",
    learner: "learner",
    learners: "learners",
    Learners: "Learners",
    teacher: "teacher",
  },
  home: { group: "family", learner: "child", learners: "children", Learners: "Children", teacher: "parent" },
};

export const ClassContext = createContext<Schemas["ClassDetail"] | undefined>(undefined);

/** The class whose screens these are, with its words and the address that they start with. */
export function useClass() {
  const shown = use(ClassContext);
  if (!shown) throw new Error("this screen belongs inside a class");
  return { ...shown, words: wordings[shown.kind], base: `/classes/${shown.id}` };
}

export function useLearners() {
  const { id } = useClass();
  return useRead(["learners", id], () => api.GET("/api/v1/classes/{id}/learners", byId(id)));
}

export const ofRecord = (id: string, problem: string) => ({ params: { path: { id, problem } } });
