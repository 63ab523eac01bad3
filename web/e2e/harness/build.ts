import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "vite";

const web = join(import.meta.dirname, "../..");

/** Builds the web app, the binary that embeds it, and the stand-in model, once for the whole run. */
export default async function buildAll() {
  await build({ root: web, logLevel: "warn" });
  const folder = mkdtempSync(join(tmpdir(), "meno-bin-"));
  const commands = ["./cmd/meno", "./internal/platform/llm/llmtest/standin"];
  execFileSync("go", ["build", "-o", folder, ...commands], { cwd: join(web, ".."), stdio: "inherit" });
  process.env.E2E_BINARIES = folder;
  return () => rmSync(folder, { recursive: true });
}
