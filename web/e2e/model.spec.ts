import { expect, testWithModel as test } from "./harness/test.ts";

test("a model words the lesson, from typing to solved", async ({ learner, model, page }) => {
  await page.goto("/");
  await expect(page.getByRole("contentinfo")).toContainText("An AI model words the replies");
  await learner.start("Solve 2x + 5 = 13");

  await model.willSay({ chunks: ["Look again at the right side. ", "What did you do to $13$?"] });
  await learner.say("2x = 18");
  await expect(learner.lines.last()).toContainText("Not quite");
  await expect(learner.replies.last()).toContainText("Look again at the right side.");
  await expect(learner.replies.last()).toContainText("Worded by an AI model");
  await expect(learner.replies.last().locator("math")).toHaveCount(1);

  await learner.choose("I don’t know");
  await expect(learner.replies.last()).toContainText("Hint 1");
  await learner.say("2x = 8");
  await learner.audit();
  await learner.say("x = 4");
  await expect(learner.heading("You solved it!")).toBeVisible();
});

test("the mark is shown while the model is still thinking", async ({ learner, model, page }) => {
  await learner.start("Solve 2x + 5 = 13");
  await model.willSay({ chunks: ["What next?"], delay_ms: 600_000 });
  await learner.send("2x = 8");

  await expect(learner.lines.last()).toContainText("Good step");
  await expect(page.getByText("Meno is thinking…")).toBeVisible();
  await expect(learner.replies).toHaveCount(1);
  await expect(learner.field).toHaveValue("");

  await page.reload();
  await expect(learner.replies).toHaveCount(2);
});

test("a blurted answer never reaches the page", async ({ learner, model, page }) => {
  await learner.start("Solve 3x + 6 = 117");
  await model.willSay(
    { chunks: ["Psst, x = 3", "7. Can you see why?"] },
    { chunks: ["Psst, it is thirty", "-seven. Can you see why?"] },
  );
  const everShown = await page.evaluateHandle(() => {
    const texts: string[] = [];
    const note = () => texts.push(document.body.textContent ?? "");
    new MutationObserver(note).observe(document.body, {
      subtree: true,
      childList: true,
      characterData: true,
    });
    return texts;
  });
  await learner.say("what is the answer?");
  await learner.say("3x = 111");

  expect(await model.unsaid()).toBe(0);
  const shown = (await everShown.jsonValue()).join("\n");
  expect(shown).toContain("Good step");
  expect(shown).not.toMatch(/Psst|37|thirty/);
});

test("the lesson goes on when the model is down, and says who is speaking", async ({ learner, model }) => {
  await learner.start("Solve 2x + 5 = 13");
  await learner.say("2x = 18");
  await expect(learner.replies.last()).toContainText("Worded by an AI model");

  await model.willSay({ status: 500, repeat: true });
  await learner.say("2x = 8");
  await expect(learner.replies.last()).toContainText("Built-in tutor");
});
