import { test as base, expect } from "@playwright/test";
import { Learner } from "./learner.ts";
import { startMeno, startModel } from "./servers.ts";

type Fixtures = {
  /** Settings for this test's own Meno. */
  settings: Record<string, string>;
  meno: Awaited<ReturnType<typeof startMeno>>;
  learner: Learner;
  /** Console errors that a test brings about on purpose. Any other fails it. */
  expectedErrors: RegExp | undefined;
};

export const test = base.extend<Fixtures>({
  settings: {},
  expectedErrors: [undefined, { option: true }],

  meno: async ({ settings }, use) => {
    const meno = await startMeno(settings);
    await use(meno);
    await meno.stop();
  },

  baseURL: ({ meno }, use) => use(meno.url),

  learner: async ({ page, meno, expectedErrors }, use) => {
    const faults: string[] = [];
    await page.exposeFunction("reportViolation", (what: string) => faults.push(`CSP violation: ${what}`));
    await page.addInitScript(
      `addEventListener("securitypolicyviolation", (e) => reportViolation(e.violatedDirective + " " + e.blockedURI))`,
    );
    page.on("pageerror", (error) => faults.push(`uncaught: ${error.message}`));
    page.on("console", (message) => {
      if (message.type() === "error" && !expectedErrors?.test(message.text())) faults.push(message.text());
    });
    page.on("request", (request) => {
      if (new URL(request.url()).origin !== meno.url) faults.push(`another origin: ${request.url()}`);
    });
    await use(new Learner(page));
    expect(faults).toEqual([]);
  },
});

/** The same, with a stand-in model connected. */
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
