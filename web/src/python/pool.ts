import { download, notDownloaded } from "./download.ts";
import { wheelsFor } from "./pack.ts";
import { progress } from "./progress.ts";
import { pyodideSizes, pyodideVersion } from "./pyodideFiles.ts";
import { Sandbox } from "./Sandbox.ts";
import workerUrl from "./sandbox.worker.ts?worker&url";
import type { Files } from "./types.ts";

const pyodide = Object.entries(pyodideSizes).map(([name, bytes]) => ({
  name,
  bytes,
  url: `/pyodide/${pyodideVersion}/${name}`,
}));

let active: Sandbox | undefined;
/** Starting takes seconds, so another worker is ready for when a program has to be stopped. */
let spare: Promise<Sandbox | undefined> | undefined;
let latest: Promise<unknown> = Promise.resolve();

/** Gives a worker that has these libraries. It finishes loading even if nobody is waiting any more. */
export function sandboxWith(libraries: string[]): Promise<Sandbox> {
  const next = latest.then(() => provide(libraries));
  latest = next.catch(() => {});
  return next;
}

async function provide(libraries: string[]): Promise<Sandbox> {
  const wheels = await wheelsFor(libraries);
  try {
    const sandbox = active && !active.ended ? active : await replace();
    active = sandbox;
    const lacking = wheels.filter(({ name }) => !sandbox.wheels.has(name));
    if (lacking.length > 0) {
      const files = await download(lacking, "Getting the data libraries…");
      progress.set({ doing: "Starting the data libraries…" });
      await sandbox.install(files);
    }
    progress.set(undefined);
    return sandbox;
  } catch (error) {
    progress.set({ failure: (error as Error).message });
    throw error;
  }
}

async function replace(): Promise<Sandbox> {
  const files = await download(pyodide, "Getting Python…");
  progress.set({ doing: "Starting Python…" });
  const waiting = await spare;
  spare = undefined;
  if (!waiting) await checkPolicy();
  const sandbox = waiting && !waiting.ended ? waiting : await start(files);
  spare = start(files).catch(() => undefined);
  return sandbox;
}

async function start(files: Files): Promise<Sandbox> {
  const sandbox = new Sandbox(new Worker(workerUrl, { type: "module" }));
  await sandbox.boot(files);
  return sandbox;
}

/** If a proxy dropped the worker's policy, a program could act as the learner. Vite's own server sends none. */
async function checkPolicy() {
  const response = await fetch(workerUrl).catch(() => Promise.reject(new Error(notDownloaded)));
  await response.body?.cancel();
  if (!response.ok) throw new Error("Meno has been updated. Reload the page to use Python.");
  if (
    !import.meta.env.DEV &&
    !response.headers.get("Content-Security-Policy")?.includes("connect-src 'none'")
  ) {
    throw new Error(
      "Python cannot run safely here. Tell Meno’s owner that a proxy changes its security policy.",
    );
  }
}
