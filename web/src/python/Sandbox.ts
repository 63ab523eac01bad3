import { type Ending, ending, type Message, readMessage } from "./messages.ts";
import type { Files, Job, Order, Piece } from "./types.ts";

/** For starting, installing and importing, on a slow tablet. */
const loadingTime = 180_000;
/** These are runner.py's caps with room to spare, for a program that gets round it. */
const maxCharacters = 110_000;
const maxDisplays = 40;

export type Outcome = Ending & { output: string };

type Watch = { signal: AbortSignal; patience: number; begun(): void; show?(piece: Piece): void };

/** One worker, which does one thing at a time. Ending it is the only way to stop a program. */
export class Sandbox {
  ended = false;
  /** The wheels that it has. */
  readonly wheels = new Set<string>();
  private readonly worker: Worker;
  private hear: (message: Message | undefined) => void = () => {};

  constructor(worker: Worker) {
    this.worker = worker;
    // Nothing is due between jobs, so a message then comes from something that a program left running.
    this.rest();
    worker.onmessage = ({ data }) => this.hear(readMessage(data));
    worker.onerror = (event) => {
      event.preventDefault();
      this.hear({ type: "done", ...ending("error", "The program made Python itself stop.") });
    };
  }

  end() {
    this.ended = true;
    this.hear = () => {};
    this.worker.terminate();
  }

  private rest() {
    if (!this.ended) this.hear = () => this.end();
  }

  boot(files: Files): Promise<void> {
    return this.load(
      { boot: files },
      "Python could not start in this browser. Try again, or try a newer one.",
    );
  }

  async install(wheels: Files): Promise<void> {
    await this.load({ install: wheels }, "Python’s data libraries could not start. Try again.");
    for (const name of Object.keys(wheels)) this.wheels.add(name);
  }

  private load(order: Order, failure: string): Promise<void> {
    return new Promise((resolve, reject) => {
      const settle = (message?: Message) => {
        clearTimeout(timer);
        this.rest();
        if (message?.type === "ready") return resolve();
        this.end();
        reject(new Error(failure));
      };
      const timer = setTimeout(settle, this.ended ? 0 : loadingTime);
      this.hear = settle;
      this.worker.postMessage(order);
    });
  }

  run(job: Job, { signal, patience, begun, show }: Watch): Promise<Outcome> {
    return new Promise((resolve) => {
      let [output, characters, displays, started] = ["", 0, 0, false];
      const finish = (how: Ending) => {
        clearTimeout(timer);
        signal.removeEventListener("abort", cancel);
        if (how.stuck) this.end();
        this.rest();
        resolve({ ...how, output });
      };
      const cancel = () => finish(ending("cancelled"));
      const late = () => finish(ending("timeout"));
      let timer = setTimeout(late, loadingTime);
      signal.addEventListener("abort", cancel);

      this.hear = (message) => {
        if (message?.type === "done") return finish(message);
        if (message?.type === "started" && !started) {
          started = true;
          begun();
          clearTimeout(timer);
          timer = setTimeout(late, patience);
          return;
        }
        const piece = message?.type === "piece" ? message.piece : undefined;
        if (piece && "text" in piece && piece.text) characters += piece.text.length;
        else displays++;
        if (characters > maxCharacters || displays > maxDisplays) return finish(ending("too_much_output"));
        if (message?.type !== "piece") return;
        output += message.printed;
        show?.(message.piece);
      };
      this.worker.postMessage({ job } satisfies Order);
    });
  }
}
