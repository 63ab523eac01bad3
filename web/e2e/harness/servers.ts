import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

type Running = { url: string; greeting: string; child: ChildProcess };

/** Runs a built command with only the given settings, and waits for it to print its address. */
function launch(
  name: string,
  cwd: string,
  env: Record<string, string>,
  flags: string[] = [],
): Promise<Running> {
  const child = spawn(join(process.env.E2E_BINARIES ?? "", name), flags, { cwd, env });
  let output = "";
  return new Promise((resolve, reject) => {
    child.stderr.on("data", (chunk) => {
      output += chunk;
    });
    child.stdout.on("data", (chunk) => {
      output += chunk;
      const url = /http:\/\/127\.0\.0\.1:\d+(?=\D)/.exec(String(chunk))?.[0];
      if (url) resolve({ url, greeting: String(chunk), child });
    });
    child.on("error", reject);
    child.on("exit", (code) => reject(new Error(`${name} ended with code ${code}:\n${output}`)));
  });
}

async function end({ child }: Running) {
  if (child.kill()) await once(child, "exit");
}

/** The real binary, on a free port, with an empty data folder and no .env to find. */
export async function startMeno(settings: Record<string, string>, flags: string[]) {
  const folder = mkdtempSync(join(tmpdir(), "meno-data-"));
  const listenOn = (address: string, more = {}) =>
    launch("meno", folder, { ...settings, ...more, MENO_DATA: folder, MENO_ADDR: address }, flags);
  let running = await listenOn("127.0.0.1:0");
  return {
    url: running.url,
    folder,
    /** The path of the link that makes the owner. */
    ownerLink: () => /\/invitation#\w+/.exec(running.greeting)?.[0] ?? "",
    async restart(more: Record<string, string> = {}) {
      await end(running);
      running = await listenOn(new URL(running.url).host, more);
    },
    async stop() {
      await end(running);
      rmSync(folder, { recursive: true });
    },
  };
}

type Reply = {
  chunks?: string[];
  status?: number;
  delay_ms?: number;
  when?: string;
  repeat?: boolean;
  held?: boolean;
};

/** A stand-in for a model provider, which says what the test tells it to. */
export async function startModel() {
  const running = await launch("standin", tmpdir(), {});
  const control = `${running.url}/control`;
  return {
    settings: { MENO_MODEL_URL: `${running.url}/v1`, MENO_MODEL: "stand-in", MENO_VISION_MODEL: "stand-in" },
    async willSay(...replies: Reply[]) {
      const response = await fetch(control, { method: "PUT", body: JSON.stringify(replies) });
      if (!response.ok) throw new Error(await response.text());
    },
    /** Lets the replies that are `held` go. */
    async letGo() {
      await fetch(`${control}/release`, { method: "POST" });
    },
    async unsaid(): Promise<number> {
      return (await (await fetch(control)).json()).queued;
    },
    stop: () => end(running),
  };
}
