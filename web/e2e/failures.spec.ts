import { latex } from "./harness/learner.ts";
import { expect, test } from "./harness/test.ts";

const turns = "**/turns";

test.use({ expectedErrors: /Failed to load resource|Failed to fetch dynamically imported module/ });

test("a failed send keeps the draft, says why, and is retried under the same key", async ({
  learner,
  page,
}) => {
  const keys: (string | undefined)[] = [];
  await learner.start("Solve 2x + 5 = 13");
  await page.route(turns, (route) => {
    keys.push(route.request().headers()["idempotency-key"]);
    return keys.length === 1 ? route.abort() : route.continue();
  });

  await learner.send("2x = 8");
  await expect(page.getByRole("alert")).toContainText("could not be reached");
  await expect(learner.field).toHaveValue("2x = 8");
  await learner.audit();

  await learner.choose("Try again");
  await expect(learner.field).toHaveValue("");
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect(keys).toEqual([expect.any(String), keys[0]]);
});

test("a server that is too busy says so, and the draft is kept", async ({ learner, page }) => {
  await learner.start("Solve 2x + 5 = 13");
  const detail = "Meno is very busy just now, so that did not go through.";
  await page.route("**/api/**", (route) =>
    route.fulfill({ status: 503, headers: { "Retry-After": "2" }, json: { status: 503, detail } }),
  );
  await learner.send("2x = 8");
  await expect(page.getByRole("alert")).toContainText(detail);
  await expect(learner.field).toHaveValue("2x = 8");

  await page.unrouteAll();
  await learner.choose("Try again");
  await expect(learner.lines).toHaveText([/Good step/]);
});

test("when the stream breaks, the problem is read again and the line counts once", async ({
  learner,
  page,
}) => {
  await learner.start("Solve 2x + 5 = 13");
  await page.route(turns, async (route) => {
    const response = await route.fetch();
    const whole = await response.text();
    await route.fulfill({ response, body: whole.slice(0, whole.indexOf("event: result")) });
  });
  await learner.say("2x = 8");
  await expect(learner.field).toHaveValue("");

  await page.route(turns, (route) => route.fetch().then(() => route.abort()));
  await learner.say("2x = 9");
  await expect(learner.lines).toHaveText([/Good step/, /Not quite/]);
  await expect(learner.field).toHaveValue("");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("turns taken in another tab are caught up with", async ({ learner, page }) => {
  await learner.start("Solve 2x + 5 = 13");
  const elsewhere = (text: string) =>
    page.request.post(`/api/v1${new URL(page.url()).pathname}/turns`, { data: { text } });

  await elsewhere("2x = 18");
  await learner.send("2x = 8");
  await expect(learner.lines).toHaveText([/Not quite/, /Good step/]);

  await elsewhere("x = 4");
  await learner.send("x = 8/2");
  await expect(learner.heading("You solved it!")).toBeVisible();
});

test("an expired guest is renewed, and no draft is lost", async ({ learner, page, context }) => {
  await learner.start("Solve 2x + 5 = 13");
  await context.clearCookies();
  await learner.send("2x = 8");
  await expect(page.getByRole("alert")).toContainText("guest visit has run out");
  await expect(learner.field).toHaveValue("2x = 8");

  await learner.button("Start it again").click();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(learner.field).toHaveValue("2x = 8");
  await learner.choose("Send");
  await expect(learner.lines).toHaveText([/Good step/]);
});

test("a problem that could not be started stays in the field", async ({ learner, page }) => {
  await page.goto("/");
  await page.route("**/api/v1/problems", (route) => route.fulfill({ status: 502, body: "Bad Gateway" }), {
    times: 1,
  });
  await learner.send("Solve 2x + 5 = 13");
  await expect(page.getByRole("alert")).toContainText("error 502");
  await learner.choose("Start");
});

test("a preview that fails goes quietly", async ({ learner, page }) => {
  await page.goto("/");
  await learner.field.fill("1 + 1");
  await expect(latex(learner.preview)).toHaveCount(1);
  await page.route("**/maths/read", (route) => route.abort());
  await learner.field.fill("1 + 12");
  await expect(latex(learner.preview)).toHaveCount(0);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a list that fails to load does not look empty", async ({ learner, page }) => {
  await learner.start("Solve 2x + 5 = 13");
  await page.route("**/api/v1/problems?*", (route) => route.fulfill({ status: 503 }), { times: 1 });
  await learner.link("Past problems").click();
  await expect(page.getByRole("alert")).toContainText("could not be loaded");
  await expect(page.getByText("A clean page")).toHaveCount(0);
  await learner.audit();

  await learner.button("Try again").click();
  await expect(page.getByRole("listitem")).toHaveCount(1);
});

test("a screen whose code cannot be fetched offers a reload", async ({ learner, page }) => {
  await page.goto("/");
  await page.route("**/assets/PastProblems-*.js", (route) => route.abort());
  await learner.link("Past problems").click();
  await expect(learner.heading("This page could not be shown")).toBeVisible();
  await learner.audit();

  await page.unrouteAll();
  await learner.button("Reload the page").click();
  await expect(learner.heading("Past problems")).toBeVisible();
});

test("an unknown address, and somebody else's problem, are not found", async ({ learner, page, context }) => {
  await learner.start("Solve 2x + 5 = 13");
  const theirs = page.url();
  await context.clearCookies();
  await learner.start("1 + 1");
  await page.goto(theirs);
  await expect(learner.heading("That problem is not here")).toBeVisible();

  await page.goto("/no/such/page");
  await expect(learner.heading("There is no page here")).toBeVisible();
  await learner.audit();
});

test("Meno on this machine works while the browser thinks it is offline", async ({ learner, page }) => {
  await learner.start("Solve 2x + 5 = 13");
  await page.evaluate(() => dispatchEvent(new Event("offline")));
  await learner.say("2x = 8");
  await expect(learner.lines).toHaveText([/Good step/]);
});
