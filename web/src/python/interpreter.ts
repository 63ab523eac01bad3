import type { PyodideAPI } from "pyodide";
import type { Job } from "./types.ts";

/** A set's order is then the same on every run. */
export const env = { PYTHONHASHSEED: "0" };

/** Loads runner.py, and gives the function that has it do a job. */
export function startRunner(pyodide: PyodideAPI, source: string) {
  const globals = pyodide.toPy({ __name__: "runner" });
  pyodide.runPython(source, { globals, filename: "runner.py" });
  const handle = globals.get("handle");
  return (job: Job, send: (message: string) => void): void => handle(JSON.stringify(job), send);
}
