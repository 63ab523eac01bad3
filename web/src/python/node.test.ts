import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { version } from "pyodide";
import { beforeAll, expect, test } from "vitest";
import { nodeRunner, pyodideFolder } from "./node.ts";
import { pyodideSizes, pyodideVersion } from "./pyodideFiles.ts";

let python: Awaited<ReturnType<typeof nodeRunner>>;
const job = (code: string, inputs: string[] = []) => ({ code, inputs, preload: "", files: [] });

beforeAll(async () => {
  python = await nodeRunner();
}, 120_000);

test("a job has its inputs, files and preload", async () => {
  const setting = { preload: "n = 2\nprint('no')", files: [{ name: "a.txt", text: "é" }] };
  const result = await python.run({
    ...job("print(input('?') * n, open('a.txt').read())", ["x"]),
    ...setting,
  });
  expect(result).toEqual({ output: "xx é\n", error: "", end: "finished" });
});

test("nothing outlives a run, and random numbers are those of native Python", async () => {
  await python.run(job("import builtins, math\nmath.pi = x = builtins.len = 3\nopen('b', 'w')"));
  const code = "import math, os, random\nprint(len('a'), math.pi > 3, os.listdir(), random.random())\nx";
  const { output, error } = await python.run(job(code));
  expect(output).toBe("1 True [] 0.8444218515250481\n");
  expect(error).toMatch(/^Traceback.*\n {2}File "main.py", line 3, in <module>\n {4}x\nNameError/);
});

test("endless recursion is an ordinary error", async () => {
  expect((await python.run(job("def f(): f()\nf()"))).error).toContain("RecursionError");
});

test("cases", async () => {
  expect(await python.cases(job("def get_test_cases(): return [(1, 'a')]"))).toEqual([["1", "a"]]);
  await expect(python.cases(job("\ntest_cases = [1]"))).rejects.toThrow("line 2: case 1 must be a list");
});

test("web/pyodide holds the pinned package: if not, run `make pyodide` and mend pyodideFiles.ts", () => {
  const embedded = join(import.meta.dirname, "../../pyodide");
  expect([pyodideVersion, ...readdirSync(embedded)]).toEqual([version, version]);
  for (const [name, size] of Object.entries(pyodideSizes)) {
    const file = gunzipSync(readFileSync(join(embedded, version, `${name}.gz`)));
    expect([name, file.length, file.equals(readFileSync(join(pyodideFolder, name)))]).toEqual([
      name,
      size,
      true,
    ]);
  }
});
