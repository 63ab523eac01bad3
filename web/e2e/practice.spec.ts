import { latex } from "./harness/learner.ts";
import { expect, test } from "./harness/test.ts";

test.use({ expectedErrors: /status of 500/ });

test("a skill is picked, solved, and followed by another like it", async ({ learner, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto("/");
  await learner.link("Practise").click();
  await expect(learner.link(/^Calculus/)).toBeVisible();
  await learner.audit();
  await learner.link(/^Arithmetic/).click();
  await page.reload();
  await expect(learner.heading("Order of operations")).toBeVisible();
  await learner.audit();

  await learner.button("Medium: Adding").click();
  await expect(page.getByText("Adding · Medium")).toBeVisible();
  const sum = latex(page.getByRole("heading", { level: 1 }));
  const first = (await sum.textContent()) ?? "";
  await learner.say(String(first.match(/\d+/g)?.reduce((total, term) => total + Number(term), 0)));
  await expect(learner.heading("You solved it!")).toBeVisible();

  await learner.button("Another like this").click();
  await expect(learner.replies).toHaveCount(1);
  await expect(sum).not.toHaveText(first);
  await expect(page.getByText("Adding · Medium")).toBeVisible();
});

test("skills can be searched, and a failure does not look empty", async ({ learner, page }) => {
  await page.route("**/api/v1/skills", (route) => route.fulfill({ status: 500 }), { times: 1 });
  await page.goto("/practise");
  await expect(page.getByRole("alert")).toContainText("could not be loaded");
  await learner.button("Try again").click();
  await page.getByRole("searchbox").fill("mixed num");
  await expect(learner.button("Easy: Mixed numbers")).toBeVisible();
  await page.getByRole("searchbox").fill("juggling");
  await expect(page.getByText("No skill has that name.")).toBeVisible();
});

test("a picture shows the question, and a graph waits until the roots are found", async ({
  learner,
  page,
}) => {
  const figure = page.getByRole("figure");
  await learner.start("3/4 + 1/6");
  await expect(figure).toContainText("Bars of the same length");
  await expect(figure.locator("rect")).toHaveCount(10);
  await learner.audit();

  await learner.start("Solve x^2 = 9");
  await learner.say("3");
  await expect(learner.replies.last()).toContainText("part of it");
  await expect(figure).toHaveCount(0);
  await learner.say("-3");
  await expect(learner.heading("You solved it!")).toBeVisible();
  await expect(figure).toContainText("The graph of");
  await learner.audit();
});

test("the keyboard has a second page of symbols", async ({ learner, page }) => {
  await page.goto("/");
  await learner.button("Maths keyboard").click();
  await learner.button("2").click();
  await learner.button("more keys").click();
  await learner.button("pi").click();
  await expect(learner.field).toHaveValue("2π");
  await learner.audit();
});
