import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { build } from "vite";
import { runnerPath } from "../../src/python/node.ts";
import { test as base } from "./test.ts";

const html = `<!doctype html><html lang="en"><title>Console</title>
<link rel="stylesheet" href="/bench.css"><script type="module" src="/bench.js"></script>`;

/** The page and its scripts are the test's own. Its policy, the worker and Pyodide come from the real Meno. */
export const test = base.extend<{ bench: Page }, { built: string }>({
  built: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const outDir = mkdtempSync(join(tmpdir(), "meno-bench-"));
      const input = join(import.meta.dirname, "pythonPage.tsx");
      const assetFileNames = ({ names }: { names: string[] }) =>
        names[0] === "pythonPage.css" ? "bench.css" : "assets/[name]-[hash][extname]";
      await build({
        root: join(import.meta.dirname, "../.."),
        logLevel: "error",
        build: { outDir, rolldownOptions: { input, output: { entryFileNames: "bench.js", assetFileNames } } },
      });
      await use(outDir);
      rmSync(outDir, { recursive: true });
    },
    { scope: "worker" },
  ],

  bench: async ({ learner: { page }, built }, use) => {
    const policy = (await page.request.get("/")).headers()["content-security-policy"] ?? "";
    await page.route("/bench", (route) =>
      route.fulfill({ body: html, contentType: "text/html", headers: { "Content-Security-Policy": policy } }),
    );
    await page.route(
      ({ pathname }) =>
        /\.\w+$/.test(pathname) && !pathname.includes(".worker-") && existsSync(built + pathname),
      (route) => route.fulfill({ path: built + new URL(route.request().url()).pathname }),
    );
    await page.goto("/bench");
    await page.evaluate(() => fetch("/api/v1/auth/guest", { method: "POST" }).then(({ ok }) => ok));
    await use(page);
  },
});

/** The address of the worker that Meno serves. */
export function workerPath(): string {
  const assets = readdirSync(join(import.meta.dirname, "../../dist/assets"));
  return `/assets/${assets.find((name) => name.startsWith("sandbox.worker-"))}`;
}

/** Python with the pack's real libraries, which `make test` provides. */
export const nativePython = process.env.MENO_TEST_PYTHON;

/** What runner.py sends to a console when it runs a program natively, less the first and last message. */
export function nativeMessages(code: string): string[] {
  const input = `${JSON.stringify({ code, live: true })}\n`;
  return execFileSync(nativePython ?? "python3", [runnerPath], { input, encoding: "utf8" })
    .trim()
    .split("\n")
    .slice(1, -1);
}

/** A wheel with one module. */
export function wheel(name: string, source: string): Buffer {
  const script = `
import io, sys, zipfile
name, source, data = *sys.argv[1:], io.BytesIO()
with zipfile.ZipFile(data, "w") as wheel:
    wheel.writestr(f"{name}/__init__.py", source)
    wheel.writestr(f"{name}-1.0.dist-info/METADATA", f"Name: {name}\\nVersion: 1.0\\n")
sys.stdout.buffer.write(data.getvalue())`;
  return execFileSync("python3", ["-c", script, name, source]);
}
