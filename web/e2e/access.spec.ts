import type { Locator, Page } from "@playwright/test";
import { expect, test } from "./harness/test.ts";

async function tabTo(page: Page, target: Locator, key = "Tab") {
  for (let presses = 0; presses < 20; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) break;
    await page.keyboard.press(key);
  }
  await expect(target).toBeFocused();
}

test("a whole lesson can be done with the keyboard alone", async ({ learner, page }) => {
  const press = (key: string) => page.keyboard.press(key);
  await page.goto("/");
  await tabTo(page, learner.button(/^Equation/));
  await learner.turn(() => press("Enter"));
  await expect(learner.field).toBeFocused();

  await tabTo(page, learner.button("Give me a hint"), "Shift+Tab");
  await learner.turn(() => press("Space"));
  await tabTo(page, learner.field);
  await learner.turn(() => page.keyboard.type("2x = 8\n"));

  await page.keyboard.type("x = ");
  await tabTo(page, learner.button("Maths keyboard"));
  await press("Enter");
  await tabTo(page, learner.button("x"));
  for (const key of ["ArrowDown", "ArrowRight", "ArrowRight", "Enter"]) await press(key);
  await expect(learner.field).toHaveValue("x = 4");
  await tabTo(page, learner.button("Send"), "Shift+Tab");
  await press("Enter");

  await expect(learner.heading("You solved it!")).toBeFocused();
  await press("Tab");
  await expect(learner.link("Solve another problem")).toBeFocused();
});

test("a screen reader is given MathML, and new replies politely", async ({ learner, page }) => {
  await learner.start("Solve 2x + 5 = 13");
  await expect(page.getByRole("heading", { level: 1 }).getByRole("math")).toHaveCount(1);
  await expect(page.getByRole("log")).toHaveAttribute("aria-live", "polite");
  await expect(learner.field).toHaveAccessibleDescription(/^Meno says:/);
});

test("the theme follows the system until it is switched, and is set before the app runs", async ({
  learner,
  page,
}) => {
  const root = page.locator("html");
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto("/");
  const dark = await root.evaluate((element) => getComputedStyle(element).backgroundColor);
  await learner.button("Switch to the light theme").click();
  await expect(root).not.toHaveCSS("background-color", dark);

  await page.route("**/assets/*.js", (route) => route.fulfill({ contentType: "text/javascript", body: "" }));
  await page.reload();
  await expect(root).toHaveCSS("color-scheme", "light");
  await expect(root).not.toHaveCSS("background-color", dark);
});

for (const colorScheme of ["light", "dark"] as const) {
  test.describe(`on a ${colorScheme} phone`, () => {
    test.use({ colorScheme, viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

    test("every screen fits and can be read", async ({ learner, page }) => {
      await page.goto("/");
      await expect(learner.field).toBeVisible();
      await learner.audit();

      await learner.start("Solve 2x + 5 = 13");
      await learner.say("2x = = (8");
      await learner.say(`2x = ${"1234567890".repeat(8)}`);
      await learner.say("a".repeat(120));
      await learner.choose("Give me a hint");
      await learner.button("Maths keyboard").tap();
      await learner.say("2x = 8");
      await expect(learner.replies.last()).toBeInViewport({ ratio: 1 });
      const key = await learner.button("7").boundingBox();
      expect(Math.min(key?.width ?? 0, key?.height ?? 0)).toBeGreaterThanOrEqual(44);
      await learner.audit();

      await learner.say("x = 4");
      await learner.audit();
      await learner.link("Past problems").tap();
      await learner.button(/^Delete:/).tap();
      await learner.audit();
    });
  });
}
