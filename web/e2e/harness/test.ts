import { type BrowserContextOptions, test as base, expect, type Page } from "@playwright/test";
import { Learner } from "./learner.ts";
import { startMeno, startModel } from "./servers.ts";

type Fixtures = {
  /** Settings and flags for this test's own Meno. */
  settings: Record<string, string>;
  flags: string[];
  /** The name by which browsers reach it. */
  host: string;
  meno: Awaited<ReturnType<typeof startMeno>>;
  learner: Learner;
  /** Somebody at a browser of their own. */
  another: (options?: BrowserContextOptions) => Promise<Learner>;
  /** Console errors that a test brings about on purpose. Any other fails it. */
  expectedErrors: RegExp | undefined;
};

/** Notes what a page does that it never should. */
async function watch(page: Page, origin: string | undefined, expected: RegExp | undefined, faults: string[]) {
  await page.exposeFunction("reportViolation", (what: string) => faults.push(`CSP violation: ${what}`));
  await page.addInitScript(
    `addEventListener("securitypolicyviolation", (e) => reportViolation(e.violatedDirective + " " + e.blockedURI))`,
  );
  page.on("pageerror", (error) => faults.push(`uncaught: ${error.message}`));
  page.on("console", (message) => {
    if (message.type() === "error" && !expected?.test(message.text())) faults.push(message.text());
  });
  page.on("request", (request) => {
    if (new URL(request.url()).origin !== origin) faults.push(`another origin: ${request.url()}`);
  });
  return new Learner(page);
}

export const test = base.extend<Fixtures>({
  settings: {},
  flags: [[], { option: true }],
  host: ["127.0.0.1", { option: true }],
  expectedErrors: [undefined, { option: true }],

  meno: async ({ settings, flags }, use) => {
    const meno = await startMeno(settings, flags);
    await use(meno);
    await meno.stop();
  },

  baseURL: ({ meno, host }, use) => use(meno.url.replace("127.0.0.1", host)),

  learner: async ({ page, baseURL, expectedErrors }, use) => {
    const faults: string[] = [];
    await use(await watch(page, baseURL, expectedErrors, faults));
    expect(faults).toEqual([]);
  },

  another: async ({ browser, baseURL, expectedErrors }, use) => {
    const faults: string[] = [];
    const pages: Page[] = [];
    await use(async (options) => {
      const page = await (await browser.newContext(options)).newPage();
      pages.push(page);
      return watch(page, options?.baseURL ?? baseURL, expectedErrors, faults);
    });
    for (const page of pages) await page.context().close();
    expect(faults).toEqual([]);
  },
});

/** The same, with a stand-in model running and connected. */
export const testWithModel = test.extend<{ model: Awaited<ReturnType<typeof startModel>> }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  model: async ({}, use) => {
    const model = await startModel();
    await use(model);
    await model.stop();
  },
  settings: ({ model }, use) => use(model.settings),
});

export { expect };
