import { batched } from "./batch.ts";
import { ending } from "./messages.ts";
import { librariesFor } from "./needsPack.ts";
import { progress } from "./progress.ts";
import type { Outcome, Sandbox } from "./Sandbox.ts";
import type { Job, Piece, Result, Setting } from "./types.ts";

const runTime = 10_000;
const testTime = 5_000;

type Cancellable = { signal: AbortSignal };
type Console = Cancellable & { show(piece: Piece): void; ask(prompt: string): Promise<string> };
type Tests = Cancellable & { each?(index: number, result: Result): void };

/** Gives undefined as soon as the signal comes, without waiting for the work. */
function unless<T>(signal: AbortSignal, work: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const cancel = () => resolve(undefined);
    if (signal.aborted) cancel();
    signal.addEventListener("abort", cancel);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", cancel));
  });
}

/** A caller may hand in a whole exercise, whose other fields must not reach the job. */
const only = ({ preload, files }: Setting): Setting => ({ preload, files });

export function resultOf({ output, error, end }: Outcome): Result {
  return { output, error, end: end === "asking" ? "error" : end };
}

export function casesOf({ end, error, cases }: Outcome): string[][] {
  if (end === "finished") return cases;
  if (end === "error") throw new Error(`The tests could not be made: ${error}`);
  throw new Error(
    end === "cancelled" ? "Cancelled." : "Making the tests took too long, or printed too much.",
  );
}

/** Runs, tests and cases, one call after another, on whatever workers it is given. */
export function session(sandboxWith: (libraries: string[]) => Promise<Sandbox>) {
  let latest: Promise<unknown> = Promise.resolve();

  /** A call that is cancelled in the queue goes ahead at once, since it will run nothing. */
  function inTurn<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    const mine = unless(signal, latest).then(work);
    latest = Promise.allSettled([latest, mine]).then(() => {});
    return mine;
  }

  async function attempt(job: Job, signal: AbortSignal, show?: Console["show"]): Promise<Outcome> {
    const libraries = librariesFor(`${job.preload}\n${job.code}`);
    const sandbox = signal.aborted ? undefined : await unless(signal, sandboxWith(libraries));
    if (!sandbox || signal.aborted) return { ...ending("cancelled"), output: "" };
    const begun = libraries.length > 0 ? progress.ifSlow("Starting the data libraries…") : () => {};
    const outcome = await sandbox.run(job, { signal, show, begun, patience: job.live ? runTime : testTime });
    begun();
    if (sandbox.ended) prepare();
    return outcome;
  }

  /** A failure shows in the progress, and again to the next call. */
  function prepare(): void {
    sandboxWith([]).catch(() => {});
  }

  /** A worker cannot wait for the page without shared memory, so each answer runs the program again. */
  async function converse(code: string, setting: Setting, { signal, show, ask }: Console) {
    const inputs: string[] = [];
    const seed = Math.floor(Math.random() * 2 ** 32);
    const batch = batched(show);
    for (let output = ""; ; ) {
      const outcome = await attempt({ ...only(setting), code, inputs, seed, live: true }, signal, batch.add);
      output += outcome.output;
      batch.flush();
      if (outcome.error) show({ kind: "error", text: `${outcome.error}\n` });
      if (outcome.end !== "asking") return { ...resultOf(outcome), output, inputs };
      const answer = await unless(signal, ask(outcome.prompt));
      if (answer === undefined) return { output, error: "", end: "cancelled" as const, inputs };
      inputs.push(answer);
      show({ kind: "input", prompt: outcome.prompt, answer });
    }
  }

  async function testAll(code: string, setting: Setting, cases: string[][], { signal, each }: Tests) {
    const results: Result[] = [];
    for (const [index, inputs] of cases.entries()) {
      const result: Result = results.some(({ end }) => end === "timeout")
        ? { output: "", error: "", end: "cancelled" }
        : resultOf(await attempt({ ...only(setting), code, inputs }, signal));
      results.push(result);
      each?.(index, result);
    }
    return results;
  }

  return {
    /** Starts loading. */
    prepare,
    /** Runs a program at a console. A traceback is shown there too, but a stop is only in the result. */
    run: (code: string, setting: Setting, at: Console): Promise<Result & { inputs: string[] }> =>
      inTurn(at.signal, () => converse(code, setting, at)),
    /** Gives a result for each case. After a timeout or a cancel, the rest are "cancelled". */
    test: (code: string, setting: Setting, cases: string[][], tests: Tests): Promise<Result[]> =>
      inTurn(tests.signal, () => testAll(code, setting, cases, tests)),
    /** Runs an Evaluation section. It rejects if that fails or is cancelled. */
    cases: (code: string, setting: Setting, { signal }: Cancellable): Promise<string[][]> =>
      inTurn(signal, async () =>
        casesOf(await attempt({ ...only(setting), code, inputs: [], cases: true }, signal)),
      ),
  };
}
