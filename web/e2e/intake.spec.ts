import { expect, test, testWithModel } from "./harness/test.ts";

const story = "A baker makes 14 trays of 12 buns and sells 95 of them. How many buns are left?";

const plan = (kind: string, answer: string, ...steps: [string, string, string][]) => ({
  chunks: [
    JSON.stringify({
      kind,
      problems: [],
      formula: "",
      steps: steps.map(([question, expression, result]) => ({ question, hint: "", expression, result })),
      answer,
    }),
  ],
});

test("a learner picks one of several problems, and the rest wait", async ({ learner, page }) => {
  await learner.start("a) 7 × 8  b) Solve 2x = 8");
  await learner.audit();
  await learner.turn(() =>
    page.getByRole("list", { name: "Your problems" }).getByRole("button").last().click(),
  );
  await expect(page.getByRole("heading", { level: 1 })).not.toContainText("7");
  await learner.say("x = 4");

  await page.getByRole("list", { name: "Also on your list" }).getByRole("button").click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("7");
  await expect(learner.replies).toHaveCount(1);
});

test.describe(() => {
  test.use({ expectedErrors: /422/ });

  test("a teacher's key leads a word problem with no model", async ({ learner, page }) => {
    await page.goto("/");
    await learner.link("set a problem with its answer key").click();
    await page.getByLabel("Problem", { exact: true }).fill(story);
    await page.getByLabel("Steps").fill("How many buns are made? 14 × 12 = 168\n168 - 95 = 73");
    await page.getByLabel("Answer").fill("37");
    await learner.button("Hide the key and start").click();
    await expect(page.getByRole("alert")).toContainText("does not give the answer");
    await learner.audit();

    await page.getByLabel("Answer").fill("73");
    await learner.button("Hide the key and start").click();
    await expect(learner.replies).toContainText("How many buns are made?");
    await expect(page.getByRole("main")).toContainText("its own answer key");
    await learner.say("168 buns");
    await learner.say("168 - 95 = 73");
    await expect(learner.heading("You solved it!")).toBeVisible();
  });
});

testWithModel("a proof is judged by the model, and says so", async ({ learner, model, page }) => {
  await model.willSay(plan("argument", "It is even.", ["How can you write them?", "", "Both are doubles."]), {
    chunks: [JSON.stringify({ quote: "twice something", finding: "sound", steps: 1 })],
  });
  await learner.start("Prove that the sum of two even numbers is even.");
  await expect(page.getByRole("main")).toContainText("Its steps are unchecked");
  await learner.say("Each is twice something, so the sum is too");
  await expect(learner.lines).toContainText("The AI model accepts this (unchecked)");
  await expect(learner.heading("Finished")).toBeVisible();
});

test.describe(() => {
  test.use({ settings: { MENO_HELPLINE: "Childline on 0800-1111" } });

  test("a child in distress is answered with care, and the lesson waits", async ({ learner, page }) => {
    await learner.start("Solve 2x = 8");
    await expect(page.getByRole("main")).toContainText("can read your chats");
    await learner.say("i want to hurt myself");
    await expect(learner.replies.last()).toContainText("Childline on 0800-1111");
    await learner.audit();
    await learner.say("x = 4");
    await expect(learner.heading("You solved it!")).toBeVisible();
  });
});
