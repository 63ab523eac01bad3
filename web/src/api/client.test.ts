import { expect, test } from "vitest";
import { answer } from "./client";

const failing = (status: number, error: unknown) =>
  answer(Promise.resolve({ error, response: new Response(null, { status }) }));

test("a refusal is told in the server's own sentence", async () => {
  await expect(failing(429, { detail: "Slow down." })).rejects.toMatchObject({
    status: 429,
    message: "Slow down.",
  });
});

test("a proxy's error page is not shown to the learner", async () => {
  await expect(failing(502, "<h1>Bad Gateway</h1>")).rejects.toThrow(/^Meno could not answer \(error 502\)/);
});

test("a request with no answer says that Meno could not be reached", async () => {
  await expect(answer(Promise.reject(new TypeError("Failed to fetch")))).rejects.toThrow(
    /could not be reached/,
  );
});
