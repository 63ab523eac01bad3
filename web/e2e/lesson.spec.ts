import { latex } from "./harness/learner.ts";
import { expect, test } from "./harness/test.ts";

test("a guest goes from typing a problem to solving it, with a wrong step and a hint", async ({
  learner,
  page,
}) => {
  await learner.start("Solve 2x + 5 = 13");
  await expect(page).toHaveTitle("Solve 2x + 5 = 13 · Meno");
  await expect(learner.replies.first()).toContainText("Built-in tutor");

  await learner.say("2x = 18");
  await expect(learner.lines.last()).toContainText("Not quite");
  await learner.choose("I don’t know");
  await expect(learner.lines.last()).toHaveText("You wrote: I don't know");
  await expect(learner.replies.last()).toContainText("Hint 1 · A nudge");
  await expect(learner.streak).toHaveAttribute("aria-valuenow", "0");

  await learner.say("2x = 8");
  await expect(learner.lines.last()).toContainText("Good step");
  await expect(learner.streak).toHaveAttribute("aria-valuenow", "1");
  await expect(learner.replies.last()).toBeInViewport();
  await expect(page.getByRole("heading", { level: 1 })).toBeInViewport();
  await learner.audit();

  await learner.say("x = 4");
  await expect(learner.lines.last()).toContainText("Correct!");
  await expect(learner.heading("You solved it!")).toBeFocused();
  await expect(learner.link("Solve another problem")).toBeInViewport();
  await expect(learner.field).toHaveCount(0);
  await learner.audit();

  await page.reload();
  await expect(learner.heading("You solved it!")).toBeVisible();
});

test("a repeated line and an unreadable one are neither wrong nor progress", async ({ learner }) => {
  await learner.start("Solve 2x + 5 = 13");
  await learner.say("2x = 8");
  await learner.say("2x = = (8");
  await expect(learner.lines.last()).toContainText("Couldn’t read this");
  await expect(learner.streak).toHaveAttribute("aria-valuenow", "1");
  await learner.say("2x = 8");
  await expect(learner.lines.last()).toContainText("True, but no nearer yet");
  await expect(learner.streak).not.toHaveAttribute("aria-valuenow", "2");
});

test("the hints climb to the offers, and each offer leads somewhere", async ({ learner, page }) => {
  await learner.start("Solve 5x - 4 = 2x + 17");
  for (const level of [1, 2, 3, 4]) {
    await learner.choose("Give me a hint");
    await expect(learner.replies.last()).toContainText(`Hint ${level} ·`);
  }
  await expect(learner.button(/easier/i)).toBeInViewport();
  await learner.audit();

  await learner.choose(/teacher/i);
  await expect(learner.heading("One to ask your teacher")).toBeVisible();

  await learner.choose(/easier/i);
  const hardOne = page.url();
  await learner.link("Open the new problem").click();
  await expect(page).not.toHaveURL(hardOne);
  await expect(learner.replies).toHaveCount(1);
  await expect(learner.field).toBeVisible();
});

test("a problem that is set aside can be carried on", async ({ learner }) => {
  await learner.start("Solve 5x - 4 = 2x + 17");
  for (let hints = 0; hints < 4; hints++) await learner.choose("Give me a hint");
  await learner.choose(/aside/i);
  await expect(learner.heading("Set aside for now")).toBeVisible();
  await learner.audit();

  await learner.say("3x = 21");
  await expect(learner.heading("Set aside for now")).toHaveCount(0);
});

test("a word problem has its calculation checked, and ends without a star", async ({ learner, page }) => {
  await page.goto("/");
  await learner.button(/^Word problem/).click();
  await expect(learner.replies).toHaveCount(1);
  await learner.say("the number of buns left");
  await learner.say("6 × 12 = 70");
  await expect(learner.lines.last()).toContainText("Not quite");
  await learner.say("6 × 12 = 72");
  await learner.say("72 - 45 = 27");
  await learner.choose(/done|answer|finish/i);

  await expect(learner.heading("Finished")).toBeVisible();
  await expect(learner.heading("You solved it!")).toHaveCount(0);
  await learner.audit();
});

test("a problem beyond the engine says so, and can be edited", async ({ learner }) => {
  const problem = "Prove that there are infinitely many primes";
  await learner.start(problem);
  await expect(learner.field).toHaveCount(0);
  await learner.audit();

  await learner.link("Edit this problem").click();
  await expect(learner.field).toHaveValue(problem);
});

test("every example starts a problem that can be worked on", async ({ learner, page }) => {
  await page.goto("/");
  const examples = page.getByRole("region", { name: "Or try one of these" }).getByRole("button");
  await expect(examples).toHaveCount(7);
  for (const example of await examples.all()) {
    await example.click();
    await expect(learner.field).toHaveAccessibleName("Your next line");
    await page.goBack();
  }
});

test("hostile text stays text", async ({ learner, page }) => {
  const html = "<img src=/x onerror=alert(1)><b>bold</b> ![a](/y) **stars**";
  await learner.start("Solve 2x + 5 = 13");
  await learner.say(html);
  await expect(learner.lines.last()).toContainText("onerror");
  await learner.say("$\\href{javascript:alert(1)}{x} \\includegraphics{/z} \\rule{9999em}{9999em}$");
  await expect(page.getByRole("log").locator("img, a, b, strong")).toHaveCount(0);

  await learner.start("Tom has 3 <b>red</b> apples and buys 4 more. How many has he?");
  await learner.link("Past problems").click();
  await expect(page.getByRole("listitem")).toHaveText([/<b>red<\/b>/, /Solve/]);
  await expect(page.getByRole("main").locator("img, b, strong")).toHaveCount(0);
});

test("LaTeX is given no trust and bounded room, and falls back to its source", async ({ learner, page }) => {
  const sources = [
    "\\href{/a}{x}",
    "\\includegraphics{/b}",
    "\\rule{999em}{999em}",
    "\\def\\a{\\a\\a}\\a",
    "\\frac{<b>",
  ];
  await learner.start("Solve 2x + 5 = 13");
  await page.route("**/api/v1/problems/*", async (route) => {
    const json = await (await route.fetch()).json();
    json.messages[0].parts = sources.map((text) => ({ kind: "maths", text }));
    await route.fulfill({ json });
  });
  await page.reload();

  await expect(learner.replies).toContainText("\\def\\a{\\a\\a}\\a\\frac{<b>");
  await expect(latex(learner.replies)).toHaveCount(3);
  await expect(learner.replies.locator("img, a, b")).toHaveCount(0);
  expect((await learner.replies.boundingBox())?.height).toBeLessThan(500);
});
