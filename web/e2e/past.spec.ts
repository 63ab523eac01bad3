import { expect, test } from "./harness/test.ts";

test("past problems are listed, resumed after a restart, and deleted", async ({ learner, meno, page }) => {
  await page.goto("/problems");
  await expect(page.getByText("A clean page, so far.")).toBeVisible();
  await learner.audit();

  await learner.start("Solve 2x + 5 = 13");
  await learner.say("2x = 8");
  await learner.start("What is 7 × 6?");
  await learner.say("42");
  await expect(learner.heading(/^Question 1/)).toBeVisible();
  await meno.restart();

  const entries = page.getByRole("listitem");
  await page.goto("/problems");
  await expect(entries).toHaveText([/Solved · today/, /In progress · today/]);
  await learner.audit();
  await learner.link(/In progress/).click();
  await expect(learner.lines).toHaveText([/Good step/]);
  await learner.say("x = 4");

  await learner.link("Past problems").click();
  const remove = learner.button("Delete: Solve 2x + 5 = 13");
  await remove.click();
  await expect(learner.button("Keep it")).toBeFocused();
  await learner.audit();
  await page.keyboard.press("Escape");
  await expect(remove).toBeFocused();

  await remove.click();
  await learner.button("Delete").click();
  await expect(entries).toHaveCount(1);
  await expect(learner.heading("Past problems")).toBeFocused();
  await page.reload();
  await expect(entries).toHaveText([/What is/]);
});

test("a long list comes a page at a time", async ({ learner, page }) => {
  await learner.start("1 + 1");
  for (let n = 2; n <= 23; n++) {
    await expect(await page.request.post("/api/v1/problems", { data: { text: `${n} + 1` } })).toBeOK();
  }
  await learner.link("Past problems").click();
  await expect(page.getByRole("listitem")).toHaveCount(20);
  await learner.button("Show older problems").click();
  await expect(page.getByRole("listitem")).toHaveCount(23);
  await expect(learner.button("Show older problems")).toHaveCount(0);
});
