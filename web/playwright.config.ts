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
    // A name that is not localhost is no secure context, as a laptop's address on a school network is not.
    launchOptions: {
      executablePath: findChromium(),
      args: ["--host-resolver-rules=MAP meno.test 127.0.0.1"],
    },
    contextOptions: { reducedMotion: "reduce" },
    screenshot: "only-on-failure",
  },
});
