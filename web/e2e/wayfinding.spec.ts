import { expect, test } from "./harness/test.ts";
import { workspace } from "./harness/workspace.ts";

test("Tab passes through the code editor until the learner writes in it", async ({ learner, page }) => {
  const editor = workspace(learner).editor("your code");
  await page.goto("/teach/square-tiles");
  await learner.button("Run your code").focus();
  await page.keyboard.press("Tab");
  await expect(editor).toBeFocused();
  await page.keyboard.press("Tab");
  await expect(learner.button("Run Pip’s code")).toBeFocused();
  expect(await editor.textContent()).toMatch(/^side/);

  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Home");
  await page.keyboard.press("Tab");
  await expect.poll(() => editor.textContent()).toMatch(/^ {4}side/);
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  await expect(editor).not.toBeFocused();

  await editor.getByText("side", { exact: false }).first().click();
  await page.keyboard.press("Tab");
  await expect.poll(() => editor.textContent()).toMatch(/^ {8}side/);
});

test("a search and a page number keep the focus, and follow the address", async ({ learner, page }) => {
  const words = learner.input("Words, or a question");
  await page.goto("/study/search");
  await words.fill("slope");
  await words.press("Enter");
  await learner.sees("Found by the built-in search");
  await expect(words).toBeFocused();
  await page.goBack();
  await expect(words).toHaveValue("");

  await page.goto("/study/documents/algebra/pages");
  await learner.input("Page").fill("7");
  await page.keyboard.press("Enter");
  await learner.sees("7 of 11");
  await expect(learner.input("Page")).toBeFocused();
  await learner.button("Next page").click();
  await expect(learner.input("Page")).toHaveValue("8");
});

test("the header marks Solve while a problem is open", async ({ learner, page }) => {
  await learner.start("Work out 24 × 6");
  const places = page.getByRole("navigation", { name: "Places" });
  await expect(places.locator("[aria-current]")).toHaveText("Solve");
  await learner.link("Past problems").click();
  await expect(places.locator("[aria-current]")).toHaveText("Past");
});

test.describe(() => {
  test.use({ expectedErrors: /404/ });

  test("something that has gone leads back to its place", async ({ learner, page }) => {
    await page.goto("/study/lessons/gone");
    await expect(learner.link("Back to Study")).toBeVisible();
    await expect(learner.button("Try again")).toHaveCount(0);
    await page.goto("/grade/papers/gone");
    await learner.link("Back to Grade").click();
    await expect(learner.button("Mark it")).toBeVisible();
  });
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 } });

  test("a concept comes into view, whether it is chosen or linked to", async ({ learner, page }) => {
    await page.goto("/map");
    await learner.button(/^Adding: /).click();
    await expect(learner.button(/^Practise this/)).toBeInViewport();
    await page.goto(page.url().replace("?", "?state=new&"));
    await expect(learner.button(/^Practise this/)).toBeInViewport();
  });

  test("the mark for one question comes into view", async ({ learner, page }) => {
    await page.goto("/grade/one");
    await learner.submit("Mark it", { "The question": "47 + 38", "Your answer": "75" });
    await expect(learner.button("Work on this")).toBeInViewport();
  });
});
