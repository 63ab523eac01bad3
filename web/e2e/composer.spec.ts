import { latex } from "./harness/learner.ts";
import { expect, test } from "./harness/test.ts";

test("plain, Unicode and LaTeX maths are typeset as they are typed, and nothing moves", async ({
  learner,
  page,
}) => {
  await page.goto("/");
  await page.evaluate(() => document.fonts.ready);
  const place = await learner.preview.boundingBox();

  for (const [typed, typeset] of [
    ["3/4 + x^2", /\\frac\{3\}\{4\}.*x\^\{?2/],
    ["5 × y² ≤ 7", /y\^\{?2.*\\le/],
    ["$\\frac{1}{9}$", /\\frac\{1\}\{9\}/],
  ] as const) {
    await learner.field.fill(typed);
    await expect(latex(learner.preview)).toHaveText(typeset);
    expect(await learner.preview.boundingBox()).toEqual(place);
  }

  await learner.field.fill("7x");
  await expect(latex(learner.preview)).toHaveText(/7x/);
  await learner.field.fill("7x + (1");
  await expect(learner.preview).toContainText(/bracket/i);
  await expect(latex(learner.preview)).toHaveText(/7x/);
  await learner.audit();
});

test("a slow reading does not replace a newer one", async ({ learner, page }) => {
  await page.goto("/");
  await page.route("**/maths/read", () => {}, { times: 1 });
  const slow = page.waitForRequest("**/maths/read");
  await learner.field.fill("1 + 1");
  await slow;

  const dropped = page.waitForEvent("requestfailed");
  await learner.field.fill("7 + 9");
  expect(await dropped).toBe(await slow);
  await expect(latex(learner.preview)).toHaveText(/7 ?\+ ?9/);
});

test("the maths keyboard writes at the caret and leaves the focus in the field", async ({ learner }) => {
  await learner.start("Solve 2x + 5 = 13");
  await learner.button("Maths keyboard").click();
  await expect(learner.field).toHaveAttribute("inputmode", "none");

  for (const key of ["2", "equals", "9", "backspace", "8", "move left", "move left", "x"]) {
    await learner.button(key).click();
  }
  await expect(learner.field).toHaveValue("2x=8");
  await expect(learner.field).toBeFocused();
  await learner.audit();

  await learner.choose("Send");
  await expect(learner.lines.last()).toContainText("Good step");
  await learner.button("Maths keyboard").click();
  await expect(learner.field).toHaveAttribute("inputmode", "text");
});

test("Enter does not send during composition, and Shift+Enter makes a new line", async ({
  learner,
  page,
}) => {
  await learner.start("Solve 2x + 5 = 13");
  const device = await page.context().newCDPSession(page);
  const enter = (keyCode: number) =>
    device.send("Input.dispatchKeyEvent", {
      type: "rawKeyDown",
      key: "Enter",
      windowsVirtualKeyCode: keyCode,
    });

  await device.send("Input.imeSetComposition", { text: "に", selectionStart: 1, selectionEnd: 1 });
  await enter(13);
  await device.send("Input.insertText", { text: "2" });
  await enter(229); // Safari's order: the composition ends, and then its Enter arrives.
  await page.keyboard.type("x = 8");
  await page.keyboard.press("Shift+Enter");
  await page.keyboard.type("x = 4");
  await expect(learner.field).toHaveValue("2x = 8\nx = 4");
  await expect(learner.lines).toHaveCount(0);

  await learner.turn(() => page.keyboard.press("Enter"));
  await expect(learner.lines).toHaveCount(1);
});

test("a draft survives a reload", async ({ learner, page }) => {
  await learner.start("Solve 2x + 5 = 13");
  await learner.field.fill("2x = ");
  await page.reload();
  await expect(learner.field).toHaveValue("2x = ");
  await learner.link("Solve").click();
  await expect(learner.field).toHaveAccessibleName("Your problem");
  await expect(learner.field).toHaveValue("");
});

test("the limit on a message is said before it is sent", async ({ learner, page }) => {
  await page.goto("/");
  await learner.field.fill("a ".repeat(4002));
  await expect(page.getByRole("alert")).toContainText("up to 8,000 characters. Take out 3");
  await expect(learner.button("Start")).toBeDisabled();
});
