/**
 * The worker. The server sends this script with a policy that lets it fetch nothing, by its name, so the
 * page hands it every file.
 */
import type { PyodideAPI } from "pyodide";
import runner from "../../../internal/peer/python/runner.py?raw";
import { env, startRunner } from "./interpreter.ts";
import type { Files, Order } from "./types.ts";

const indexURL = `${location.origin}/handed/`;
const send = postMessage.bind(self) as (message: string) => void;

let pyodide: PyodideAPI;
let run: ReturnType<typeof startRunner>;

/** The policy does not cover what a worker shares with pages of its origin. */
function closeSharedStorage() {
  const names = [
    "indexedDB",
    "caches",
    "BroadcastChannel",
    "Notification",
    "storage",
    "storageBuckets",
    "locks",
  ];
  const legacy = ["webkitRequestFileSystem", "webkitRequestFileSystemSync"];
  for (const owner of [self, navigator]) {
    for (let holder: object | null = owner; holder; holder = Object.getPrototypeOf(holder)) {
      for (const name of [...names, ...legacy]) Reflect.deleteProperty(holder, name);
    }
  }
}

/** Pyodide takes most files only by fetching them. */
async function serving<T>(files: Files, work: () => Promise<T>): Promise<T> {
  const real = self.fetch;
  self.fetch = async (address) => {
    const file = files[String(address).slice(indexURL.length)];
    return new Response(file, { status: file ? 200 : 404 });
  };
  try {
    return await work();
  } finally {
    self.fetch = real;
  }
}

function importFile(file: Blob | undefined) {
  return import(/* @vite-ignore */ URL.createObjectURL(file ?? new Blob()));
}

async function boot(files: Files) {
  closeSharedStorage();
  const { loadPyodide }: typeof import("pyodide") = await importFile(files["pyodide.mjs"]);
  const createPyodideModule = (await importFile(files["pyodide.asm.mjs"])).default;
  const quiet = { stdout() {}, stderr() {} };
  pyodide = await serving(files, () => loadPyodide({ indexURL, env, createPyodideModule, ...quiet }));
  run = startRunner(pyodide, runner);
}

async function install(wheels: Files) {
  const errors: string[] = [];
  const addresses = Object.keys(wheels).map((name) => indexURL + name);
  const callbacks = { messageCallback() {}, errorCallback: (error: string) => errors.push(error) };
  await serving(wheels, () => pyodide.loadPackage(addresses, callbacks));
  if (errors.length > 0) throw new Error(errors.join("\n"));
}

addEventListener("message", async ({ data: order }: MessageEvent<Order>) => {
  try {
    if ("job" in order) return run(order.job, send);
    await ("boot" in order ? boot(order.boot) : install(order.install));
    send(JSON.stringify({ type: "ready" }));
  } catch (cause) {
    console.warn(cause);
    const error = "The program made Python itself stop. It may have used up the memory.";
    send(JSON.stringify({ type: "done", error, stuck: true }));
  }
});
