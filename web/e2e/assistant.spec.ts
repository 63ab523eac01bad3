import type { Page } from "@playwright/test";
import { expect, test } from "./harness/test.ts";

/** Calls tools over MCP as a new guest, who is also signed in at the page. */
async function connect(page: Page) {
  const { token } = await (await page.request.post("/api/v1/auth/guest")).json();
  return async (name: string, given: object) => {
    const response = await page.request.post("/mcp", {
      headers: { Authorization: `Bearer ${token}`, Accept: "application/json, text/event-stream" },
      data: { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: given } },
    });
    const { result } = await response.json();
    expect(result.isError, result.content[0].text).toBeFalsy();
    return result.structuredContent;
  };
}

const questions = [
  {
    question: "What is a comet made of?",
    answer: "Ice",
    wrong_options: ["Iron", "Wood"],
    difficulty: "easy",
  },
  { question: "Why does its tail point away from the Sun?", answer: "Light and the solar wind push on it" },
];

test("what an assistant stores shows as the assistant's", async ({ learner, page }) => {
  const call = await connect(page);
  const { session_id } = await call("create_session", { topic: "Comets" });
  await page.goto("/study/lessons");
  await learner.sees(/Waiting for your assistant/);
  await learner.link("Comets").click();
  await learner.sees(/has not sent its text/);
  await expect(learner.button("Try again")).toBeHidden();
  await learner.audit();

  await call("set_explanation", {
    session_id,
    explanation: "## Dirty snowballs\n\nA **comet** is ice and dust.",
  });
  await expect(page.getByRole("article")).toContainText(/Written by your assistant.*A comet is ice/);
  await learner.sees(/There is no quiz yet/);
  await call("store_quiz", { session_id, questions });
  await learner.link("Take the quiz").click();
  await expect(learner.heading("Question 1 of 2")).toBeVisible();
  await learner.sees("Written by your assistant");
  await page.getByRole("radio", { name: "Ice" }).check();
  await learner.button("Check my answer").click();
  await learner.sees("Yes, that’s right.");

  const feedback = "Think about what comes from the Sun.";
  await call("save_answer", { session_id, number: 2, answer: "It goes fast", correct: false, feedback });
  await call("save_evaluation", {
    session_id,
    evaluation: "You know what a comet is. Go over its **tail**.",
  });
  await page.reload();
  await expect(page.getByRole("article")).toContainText(
    /1 out of 2.*Your assistant’s comment.*Go over its tail.*Marked by your assistant\. Think about.*self-reported/,
  );
  await learner.audit();
});
