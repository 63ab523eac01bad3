import { answer, api } from "../../api/client";
import { byId } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { python } from "../../python";
import { sendable } from "../api";

export const getFile = (id: string) => answer(api.GET("/api/v1/exercises/{id}/file", byId(id)));

/** Runs the exercise's programs in this browser's sandbox. The server judges what they printed, and freezes the tests. */
export async function prove(id: string, file: Schemas["CatalogueWhole"], signal: AbortSignal) {
  const cases = await python.cases(file.evaluation, file, { signal });
  const results = [];
  for (const { code } of file.probes) {
    results.push((await python.test(code, file, cases.slice(0, 50), { signal })).map(sendable));
  }
  signal.throwIfAborted();
  const body = { version: file.version, cases, results };
  return answer(api.POST("/api/v1/exercises/{id}/proof", { ...byId(id), body }));
}
