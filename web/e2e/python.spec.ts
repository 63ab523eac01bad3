import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { pyodideSizes, pyodideVersion } from "../src/python/pyodideFiles.ts";
import { nativeMessages, nativePython, test, wheel, workerPath } from "./harness/python.ts";
import { becomeOwner } from "./harness/school.ts";
import { expect } from "./harness/test.ts";

const run = (page: Page, code: string, answers: string[] = []) =>
  page.evaluate(([code, answers]) => window.bench.run(code, answers), [code, answers] as const);

const posting = (messages: string[]) => `import js\nfor m in ${JSON.stringify(messages)}: js.postMessage(m)`;

test("a program asks, is answered, and shows nothing twice", async ({ bench }) => {
  const guessing = `
import random, time
secret = random.random()
print("Thinking")
time.sleep(1)
print(secret)
while True:
    try:
        n = int(input("Number? "))
        break
    except:
        print("Not a number")
print(secret)
print(1 / n)`;
  const running = run(bench, guessing, ["<b>x</b>", "y", "z", "0"]);
  await expect(bench.getByRole("progressbar")).toBeVisible();
  const result = await running;
  expect(result).toMatchObject({ end: "error", inputs: ["<b>x</b>", "y", "z", "0"] });
  expect(result.output).toMatch(/^Thinking\n(0\.\d+)\n(Not a number\n){3}\1\n$/);
  expect(result.error).toMatch(/^Traceback.*\n {2}File "main.py", line 14/);
  await expect(bench.getByRole("log")).toContainText("Number? <b>x</b> Not a number Number? y");
  await expect(bench.getByRole("log")).toContainText("ZeroDivisionError");
  await expect(bench.getByRole("progressbar")).toBeHidden();

  // Sleeping again for the answer would pass the ten seconds.
  const sleepy = "import time\ntime.sleep(5.5)\ninput()\ntime.sleep(5.5)\nprint('awake')";
  expect(await run(bench, sleepy, [""])).toMatchObject({ end: "finished", output: "awake\n" });
});

test("endless programs are cancelled or capped, and the next one runs", async ({ bench }) => {
  for (const code of ["print('in')\nwhile True: pass", "print('in')\ninput()"]) {
    const running = run(bench, code);
    await expect(bench.getByRole("log")).toHaveText("in", { timeout: 60_000 });
    await bench.evaluate(() => window.bench.cancel());
    expect(await running).toMatchObject({ end: "cancelled", output: "in\n" });
    expect(await run(bench, "print(2 ** 10)")).toMatchObject({ end: "finished", output: "1024\n" });
  }

  const flood = await run(bench, "while True: print()");
  expect([flood.end, flood.output.length]).toEqual(["too_much_output", 100_000]);
  expect(await bench.evaluate(() => window.bench.pieces())).toBeLessThan(200);
  expect((await run(bench, "import js\nwhile True: js.postMessage(1)")).end).toBe("too_much_output");
  expect((await run(bench, "import os\nos._exit(0)")).error).toContain("Python itself");

  const results = await bench.evaluate(() =>
    window.bench.test("n = input('n')\nprint(n)\nwhile n == '2': pass", [["1"], [], ["2"], ["3"]]),
  );
  expect(results.map(({ end, output }) => [end, output])).toEqual([
    ["finished", "1\n"],
    ["error", ""],
    ["timeout", "2\n"],
    ["cancelled", ""],
  ]);
});

test.describe("the sandbox", () => {
  test.use({ expectedErrors: /Content Security Policy|MIME type|404/ });

  /** Each way asks for the path /api/v1/status?by=<its name>, and the script then posts "tried". */
  const tries = `(async () => {
    const at = (way) => location.origin + "/api/v1/status?by=" + way;
    const until = (target) => new Promise((end) => { target.onerror = target.onopen = target.onmessage = end; });
    const blob = (source) => URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    const ways = [
      () => fetch(at("fetch")),
      () => { const r = new XMLHttpRequest(); r.open("GET", at("xhr"), false); r.send(); },
      () => until(new WebSocket(at("socket").replace("http", "ws"))),
      () => { const source = new EventSource(at("events")); return until(source).then(() => source.close()); },
      () => import(at("import")),
      () => import(blob("import " + JSON.stringify(at("blob-import")))),
      () => until(new Worker(at("worker"))),
      () => until(new Worker(blob("fetch(" + JSON.stringify(at("blob-worker")) + ").finally(() => postMessage(1))"))),
    ];
    for (const way of ways) try { await way(); } catch {}
    postMessage(JSON.stringify({ type: "stdout", text: "tried" }));
  })()`;

  test("Python cannot reach Meno", async ({ page, meno }) => {
    // This stands in front of Meno, to see what arrives. Without the policy, it is the control.
    const reached: string[] = [];
    const note = (url = "") => reached.push(...new URL(url, meno.url).searchParams.getAll("by"));
    let withPolicy = true;
    const proxy = createServer((asked, answer) => {
      note(asked.url);
      const onward = request(meno.url + asked.url, { headers: asked.headers }, (got) => {
        if (!withPolicy) delete got.headers["content-security-policy"];
        got.pipe(answer.writeHead(got.statusCode ?? 502, { ...got.headers, "cache-control": "no-store" }));
      });
      onward.on("error", () => answer.destroy()).end();
    }).on("upgrade", (asked, socket) => {
      note(asked.url);
      socket.destroy();
    });
    await new Promise<void>((listening) => proxy.listen(0, "127.0.0.1", listening));

    async function attempt() {
      await page.goto(`http://127.0.0.1:${(proxy.address() as AddressInfo).port}/healthz`);
      return page.evaluate(driveWorker, {
        script: workerPath(),
        folder: `/pyodide/${pyodideVersion}/`,
        names: Object.keys(pyodideSizes),
        code: `import js\nprint(hasattr(js, "indexedDB"), hasattr(js, "caches"))\njs.eval(${JSON.stringify(tries)})`,
      });
    }

    try {
      expect(await attempt()).toBe("False False\ntried");
      expect(reached).toEqual([]);
      withPolicy = false;
      await attempt();
      const ways = ["fetch", "xhr", "socket", "events", "import", "blob-import", "worker", "blob-worker"];
      expect([...new Set(reached)]).toEqual(ways);
    } finally {
      proxy.close().closeAllConnections();
    }
  });

  test("Python does not start if its policy is lost, or it cannot be downloaded", async ({ bench }) => {
    await bench.route("**/python_stdlib.zip", (route) => route.fulfill({ status: 404 }), { times: 1 });
    await expect(run(bench, "print(1)")).rejects.toThrow("could not be downloaded");
    await bench.route("**/sandbox.worker-*", (route) => route.fulfill({ body: "" }), { times: 1 });
    await bench.getByRole("button", { name: "Try again" }).click();
    await expect(bench.getByRole("alert")).toContainText("cannot run safely");
    expect((await run(bench, "print(1)")).output).toBe("1\n");
    await expect(bench.getByRole("alert")).toBeHidden();
  });
});

type Drive = { script: string; folder: string; names: string[]; code: string };

/** Runs in the page. It leaves the worker alive after the job, which the app would not, so every try is made. */
async function driveWorker({ script, folder, names, code }: Drive) {
  const boot: Record<string, Blob> = {};
  for (const name of names) boot[name] = await (await fetch(folder + name)).blob();
  const worker = new Worker(script, { type: "module" });
  let printed = "";
  return new Promise<string>((resolve) => {
    worker.onmessage = ({ data }) => {
      const { type, text, error } = JSON.parse(data);
      if (type === "ready") worker.postMessage({ job: { code } });
      printed += text ?? error ?? "";
      if (error || text === "tried") resolve(printed);
    };
    worker.postMessage({ boot });
  });
}

test("a program that needs the pack says so, and then gets only its own wheels", async ({ bench }) => {
  await expect(run(bench, "import numpy")).rejects.toThrow("Its owner can add them in Settings");

  const wheels = ["numpy", "plotly"].map((library) => {
    const name = `${library}-1.0-py3-none-any.whl`;
    return { name, url: `/wheels/${name}`, bytes: 300, libraries: [library] };
  });
  await bench.route("/api/v1/python", (route) => route.fulfill({ json: { status: "installed", wheels } }));
  // Importing takes longer than a test may.
  const slow = wheel("numpy", "import time\ntime.sleep(5.5)\nanswer = 42");
  await bench.route("/wheels/numpy*", (route) => route.fulfill({ body: slow }));
  const code = "import numpy\nprint(numpy.answer)\nnumpy.answer = 0";
  const passed = { end: "finished", output: "42\n", error: "" };
  const testing = bench.evaluate((code) => window.bench.test(code, [[], []]), code);
  await expect(bench.getByText("Starting the data libraries")).toBeVisible({ timeout: 60_000 });
  expect(await testing).toEqual([passed, passed]);
  await expect(bench.getByRole("progressbar")).toBeHidden();
});

test("tables, figures and charts from the real libraries show inline", async ({ bench }) => {
  test.skip(!nativePython, "MENO_TEST_PYTHON names no Python with the pack's libraries.");
  const messages = nativeMessages(`
import matplotlib.pyplot as plt, pandas as pd, plotly.express as px, seaborn as sns
pets = pd.DataFrame({"pet": ["<img src=/x>", "cat", "dog"], "count": [3, 12, 7]})
sns.barplot(pets, x="pet", y="count").set_title("Pets")
plt.show()
chart = px.bar(pets[1:], x="pet", y="count", title='<a href="/x">Votes</a>')
chart.add_layout_image(source="/x.png", sizex=1, sizey=1)
chart.show()
px.scatter_3d(x=[1], y=[1], z=[1]).show()
pets`);
  const asked: string[] = [];
  bench.on("request", (request) => asked.push(new URL(request.url()).pathname));
  await run(bench, posting(messages));

  const figure = bench.getByRole("img", { name: "Figure: Pets. Across: pet. Up: count" });
  await expect.poll(() => figure.evaluate((canvas: HTMLCanvasElement) => canvas.width)).toBeGreaterThan(400);
  const chart = bench.getByRole("img", { name: "Chart (bar): Votes" });
  await expect(chart.locator(".point")).toHaveCount(2);
  await chart.locator(".point").first().hover({ force: true });
  await expect(chart.locator(".hovertext")).toContainText("count=12");
  await bench.getByText("The chart as a table").click();
  await expect(bench.getByRole("row", { name: "1 dog 7" })).toBeVisible();
  await expect(bench.getByText("Only flat charts")).toBeVisible();
  await expect(bench.getByRole("row", { name: "0 <img src=/x> 3" })).toBeVisible();
  await expect(bench.locator("main").locator("a, img, image")).toHaveCount(0);
  expect(asked.filter((path) => path.startsWith("/x"))).toEqual([]);
  expect(
    (await new AxeBuilder({ page: bench }).withTags(["wcag2a", "wcag2aa"]).analyze()).violations,
  ).toEqual([]);
});

const withEmptyMirror = test.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  settings: async ({}, use) => {
    const mirror = createServer((_, answer) => answer.writeHead(404).end());
    await new Promise<void>((listening) => mirror.listen(0, "127.0.0.1", listening));
    await use({ MENO_PYTHON_MIRROR: `http://127.0.0.1:${(mirror.address() as AddressInfo).port}` });
    mirror.close();
  },
});

withEmptyMirror("the owner is told why the pack was not installed", async ({ learner, meno, page }) => {
  await becomeOwner(learner, meno.ownerLink());
  await page.goto("/settings/python");
  await page.getByRole("button", { name: "Install the libraries" }).click();
  await expect(page.getByRole("alert")).toContainText("The install did not finish.");
  await learner.sees(/could not get contourpy.*404.*MENO_PYTHON_MIRROR/);
  await expect(learner.button("Try again")).toBeVisible();
  await learner.audit();
});
