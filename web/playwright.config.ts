import { defineConfig } from "@playwright/test";
import { findChromium } from "./e2e/harness/chromium.ts";

export default defineConfig({
  testDir: "e2e",
  globalSetup: "./e2e/harness/build.ts",
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  reporter: "list",
  // Generous, so that a busy machine fails nothing.
  timeout: 90_000,
  expect: { timeout: 15_000 },
  use: {
    launchOptions: { executablePath: findChromium() },
    contextOptions: { reducedMotion: "reduce" },
    screenshot: "only-on-failure",
  },
});
