import { expect, test } from "vitest";
import { Sandbox } from "./Sandbox.ts";
import { session } from "./session.ts";
import type { Job } from "./types.ts";

const setting = { preload: "", files: [] };

/** A session whose worker finishes a job only when the test says so. */
function held() {
  const jobs: string[] = [];
  const worker = {
    onmessage: (_: { data: string }) => {},
    postMessage: ({ job }: { job: Job }) => jobs.push(job.code),
    terminate() {},
  };
  const sandbox = new Sandbox(worker as unknown as Worker);
  const say = (message: object) => worker.onmessage({ data: JSON.stringify(message) });
  return { jobs, sandbox, say, python: session(async () => sandbox) };
}

test("calls take turns, and one that is cancelled in the queue ends at once without running", async () => {
  const { jobs, say, python } = held();
  const stop = new AbortController();
  const first = python.test("first", setting, [[]], new AbortController());
  const second = python.test("second", setting, [[], []], stop);
  const third = python.test("third", setting, [[]], new AbortController());
  stop.abort();
  expect((await second).map(({ end }) => end)).toEqual(["cancelled", "cancelled"]);
  await new Promise((later) => setTimeout(later));
  expect(jobs).toEqual(["first"]);

  say({ type: "done", end: "finished" });
  await first;
  await expect.poll(() => jobs).toEqual(["first", "third"]);
  say({ type: "done", end: "finished" });
  expect(await third).toEqual([{ output: "", error: "", end: "finished" }]);
});

test("a cancel does not wait for Python to load", async () => {
  const stop = new AbortController();
  const python = session(() => {
    stop.abort();
    return new Promise(() => {});
  });
  const result = await python.run("", setting, { signal: stop.signal, show() {}, ask: async () => "" });
  expect(result.end).toBe("cancelled");
});

test("a worker that speaks between jobs is ended", () => {
  const { say, sandbox } = held();
  say({ type: "stdout", text: "still here" });
  expect(sandbox.ended).toBe(true);
});
