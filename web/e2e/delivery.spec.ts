import { gzipSync } from "node:zlib";
import { expect, test } from "./harness/test.ts";

test("the first page and Solve keep to their JavaScript budgets", async ({ learner, page }) => {
  const scripts: Promise<Buffer>[] = [];
  page.on("response", (response) => {
    if (response.request().resourceType() === "script") scripts.push(response.body());
  });
  const loaded = async () =>
    (await Promise.all(scripts)).reduce((sum, body) => sum + gzipSync(body).length, 0);

  await page.goto("/", { waitUntil: "networkidle" });
  await expect(learner.field).toBeVisible();
  const firstPage = await loaded();
  expect(firstPage).toBeGreaterThan(0);
  expect(firstPage).toBeLessThanOrEqual(150_000);

  await learner.choose(/^Equation/);
  expect(await loaded()).toBeLessThanOrEqual(300_000);
});

test("the footer says who words the replies, and links to the licences", async ({ learner, page }) => {
  await page.goto("/");
  await expect(page.getByRole("contentinfo")).toContainText("No AI model is connected");
  await learner.link("Licences").click();
  for (const name of ["react-dom", "katex", "literata", "SIL OPEN FONT LICENSE"]) {
    await expect(page.locator("body")).toContainText(name);
  }
});
