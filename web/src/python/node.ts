/** Real Pyodide under Node, for tests. It has no pack, no time limit and no sandbox. */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { loadPyodide } from "pyodide";
import { env, startRunner } from "./interpreter.ts";
import { ending, readMessage } from "./messages.ts";
import type { Outcome } from "./Sandbox.ts";
import { casesOf, resultOf } from "./session.ts";
import type { Job, Result, Setting } from "./types.ts";

type Program = Setting & { code: string; inputs?: string[] };

export const runnerPath = join(import.meta.dirname, "../../../internal/peer/python/runner.py");
export const pyodideFolder = dirname(createRequire(import.meta.url).resolve("pyodide"));

export async function nodeRunner() {
  const pyodide = await loadPyodide({ indexURL: pyodideFolder, env });
  const interpret = startRunner(pyodide, readFileSync(runnerPath, "utf8"));

  function perform(job: Job): Outcome {
    let [output, how] = ["", ending("error", "Python did not answer.")];
    interpret(job, (data) => {
      const message = readMessage(data);
      if (message?.type === "piece") output += message.printed;
      if (message?.type === "done") how = message;
    });
    return { ...how, output };
  }

  return {
    run: async (job: Program): Promise<Result> => resultOf(perform({ ...job, inputs: job.inputs ?? [] })),
    cases: async (job: Program): Promise<string[][]> => casesOf(perform({ ...job, inputs: [], cases: true })),
  };
}
