import type { Page } from "@playwright/test";
import { type Learner, latex } from "./harness/learner.ts";
import { expect, test } from "./harness/test.ts";

const options = (page: Page) => page.getByRole("radio");

async function solve(learner: Learner) {
  await learner.start("Work out 47 + 38");
  await learner.say("85");
  await expect(learner.heading("Question 1 of 3")).toBeVisible();
}

/** Works out sums and differences as they are typeset, and gives NaN for anything else. */
const value = (maths: string) =>
  maths
    .replace(/\\displaystyle|\s/g, "")
    .split(/(?=[+-])/)
    .reduce((sum, term) => sum + Number(term), 0);

/** The place of a right or a wrong option, found from the screen as a learner would. */
async function place(page: Page, right: boolean): Promise<number> {
  const prompt = page.getByRole("radiogroup").locator("p").first();
  const wanted = value((await latex(prompt).allTextContents()).at(-1) ?? "");
  const offered = await latex(page.getByRole("radiogroup").locator("label")).allTextContents();
  return offered.findIndex((maths) => (value(maths) === wanted) === right);
}

async function answer(learner: Learner, right: boolean) {
  await options(learner.page)
    .nth(await place(learner.page, right))
    .check();
  await learner.button("Check my answer").click();
  await expect(learner.page.getByText(right ? "Yes, that’s right." : /^Not this time/)).toBeVisible();
}

test.describe(() => {
  test.use({ expectedErrors: /ERR_FAILED/ });

  test("a quiz survives a question, a reload and a lost reply, and ends in the transfer problem", async ({
    learner,
    page,
  }) => {
    await solve(learner);
    await learner.button("Show what you learned").click();
    await expect(learner.heading("Question 1 of 3")).toBeFocused();
    const order = await latex(page.getByRole("radiogroup")).allTextContents();

    await learner.button("Ask Meno a question").click();
    await learner.say("I don't get it");
    await expect(learner.replies.last()).toContainText("Look back at your working");
    await expect(learner.replies.last()).toBeInViewport();
    await page.reload();
    await expect(learner.heading("Question 1 of 3")).toBeVisible();
    await expect(latex(page.getByRole("radiogroup"))).toHaveText(order);

    // The server gets the answer, but the browser never hears back.
    await page.route("**/check/answers", (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await answer(learner, false);
    await learner.audit();
    await page.reload();

    await expect(learner.heading("Question 2 of 3")).toBeVisible();
    await options(page)
      .nth(await place(page, true))
      .focus();
    await page.keyboard.press("Space");
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("status").filter({ hasText: "Yes, that’s right." })).toBeFocused();
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await expect(learner.heading("Question 3 of 3")).toBeFocused();
    await answer(learner, true);
    await learner.button("See how I did").click();
    await expect(page.getByText("You got 2 out of 3. That is a pass.")).toBeInViewport();

    await learner.button("I’ll try it").click();
    const sum = await latex(page.locator("p", { hasText: /^Work out/ }).last()).textContent();
    await learner.send("no idea");
    await expect(page.getByText(/doesn't count as your try/)).toBeVisible();
    await learner.audit();
    await learner.send(String(value(sum ?? "")));
    await expect(learner.heading("You did it on your own!")).toBeFocused();
  });
});

test.describe(() => {
  test.use({ viewport: { width: 360, height: 720 }, colorScheme: "dark" });

  test("a failed quiz is told kindly on a phone, and the skipped problem opens in Solve", async ({
    learner,
    page,
  }) => {
    await solve(learner);
    await learner.button("Check my answer").click();
    await expect(page.getByRole("alert")).toHaveText("Pick an answer first.");
    await learner.audit();
    for (const onward of ["Next question", "Next question", "See how I did"]) {
      await answer(learner, false);
      await expect(learner.button(onward)).toBeInViewport();
      await learner.button(onward).click();
    }
    await expect(page.getByText(/You got 0 out of 3.*marked this problem/)).toBeVisible();
    await page.getByText("Look back at the questions").click();
    await learner.audit();

    await learner.button("Skip it").click();
    await learner.button("Work through it together").click();
    await expect(learner.replies).toHaveCount(1);
    await expect(learner.field).toBeVisible();
  });
});
