import type { Learner } from "./harness/learner.ts";
import { latex } from "./harness/learner.ts";
import { becomeOwner, createClass, joinClass } from "./harness/school.ts";
import { expect, test } from "./harness/test.ts";

test.use({ timezoneId: "Pacific/Auckland" });

const place = (learner: Learner, name: string) =>
  learner.page.getByRole("navigation", { name: "Places" }).getByRole("link", { name, exact: true }).click();

/** Closes the page, restarts Meno with its clock moved on, and opens Today. */
async function comeBack(
  { page }: Learner,
  meno: { restart: (more: Record<string, string>) => Promise<void> },
  days: number,
) {
  await page.goto("about:blank");
  await meno.restart({ MENO_CLOCK_AHEAD: `${24 * days}h` });
  await page.goto("/");
}

async function struggle(learner: Learner) {
  await learner.start("2x = 14");
  for (const line of ["x = 12", "I don't know", "x = 28"]) await learner.say(line);
}

test("a struggle is remembered tomorrow, is mastered, and weeks later is due", async ({
  learner,
  page,
  meno,
}) => {
  test.slow();
  const skill = "Undoing multiplying and dividing";
  await struggle(learner);

  await comeBack(learner, meno, 1);
  await learner.sees("Last time you struggled with undoing multiplying and dividing. Revisit?");
  await learner.audit();
  await place(learner, "Map");
  await learner.button(`${skill}: Weak`).click();
  await expect(page.getByRole("region", { name: "The chosen concept" })).toContainText(
    /from 2 answers.*A step in Solve: wrong/,
  );
  await learner.audit();
  await place(learner, "Today");
  await learner.button(`Revisit: ${skill}`).click();
  await expect(latex(page.getByRole("main")).first()).toContainText("=");

  for (const x of [2, 3, 4, 5, 6, 7]) {
    await learner.start(`3x = ${3 * x}`);
    await learner.send(`x = ${x}`);
    await expect(learner.link("Solve another problem")).toBeVisible();
  }
  await place(learner, "Map");
  await expect(learner.button(`${skill}: Mastered`)).toBeVisible();
  await place(learner, "Today");
  await learner.sees("It builds on undoing multiplying and dividing, which you've mastered.");
  await expect(page.getByText("struggled")).toBeHidden();

  await comeBack(learner, meno, 22);
  await expect(page.getByRole("region", { name: "Reviews due" })).toContainText(skill);
  await place(learner, "Map");
  await expect(learner.button(`${skill}: Due`)).toBeVisible();
});

test("a chat moves the learning bar, and its memory is read and erased", async ({ learner, page }) => {
  await page.goto("/study/documents/algebra");
  const bar = page.getByRole("region", { name: "Learning bar" });
  await learner.input("Learned: 1 Expressions").check();
  await expect(learner.input("Learned: 1.2 Like terms")).toBeChecked();
  await expect(bar).toContainText("3 of 11 sections learned");
  await learner.sees(/found \d+ concepts/);
  await learner.audit();

  await learner.submit("Ask", { "Your question": "What is an inequality?" });
  await learner.button("Still confused").click();
  await expect(bar).toContainText("Confused 1 time");
  await learner.button("Got it").click();
  await learner.sees(/now shows as self-reported/);
  await learner.button("Check me with one question").click();
  await learner.submit("Send", { "Your message": "inequality" });
  await learner.sees(/^That's right/);
  await learner.submit("Send", { "Your message": "finished 2.3" });
  await expect(bar).toContainText(/4 of 11.*Planned: 3.1/);
  await learner.audit();

  await page.goto("/map/memory");
  await learner.button(/^Read: 2.3/).click();
  await learner.sees(/Learner: What is an inequality\?/);
  await learner.audit();
  await learner.button("Close").click();
  await learner.button("Erase it all").click();
  await learner.button("Erase").click();
  await learner.sees(/^Nothing is remembered/);
});

test("cards come back when they are due", async ({ learner, page, meno }) => {
  await page.goto("/study");
  const notes = "A **comet** is a lump of ice and dust.\n\nA **nebula** is a cloud of gas and dust.";
  await learner
    .input("Add files")
    .setInputFiles({ name: "sky.md", mimeType: "text/plain", buffer: Buffer.from(notes) });
  await learner.link("Flashcards and quiz: sky").click();
  await learner.link("Review cards").click();
  for (const grade of ["I forgot", "Easy", "Good"]) {
    await learner.button("Turn it over").click();
    await learner.button(grade).click();
  }
  await learner.sees(/reviewed 2 cards/);
  await comeBack(learner, meno, 2);
  await learner.sees("1 flashcard");
  await learner.link("Review cards").click();
  await learner.button("Turn it over").click();
  await learner.sees("A lump of ice and dust");
  await learner.audit();
});

test("a map of 2,000 concepts stays legible, on a phone too", async ({ learner, page }) => {
  const word = (n: number) =>
    [...n.toString(26).padStart(3, "0")]
      .map(
        (digit) =>
          `${"bcdfghjklmnpqrtvwxzbdgklmn"[Number.parseInt(digit, 26)]}${"ao"[Number(Number.parseInt(digit, 26) > 18)]}`,
      )
      .join("");
  const line = (n: number) =>
    `${n % 4 === 0 ? `## Topic ${word(n)}\n\n` : ""}A **${word(n)} effect** is the slow change that follows each ${word(Math.max(0, n - 1))} effect.`;
  const book = Array.from({ length: 1500 }, (_, n) => line(n)).join("\n\n");
  await page.goto("/study");
  await learner
    .input("Add files")
    .setInputFiles({ name: "big.md", mimeType: "text/plain", buffer: Buffer.from(book) });
  await expect(learner.link("Flashcards and quiz: big")).toBeVisible();
  await place(learner, "Map");
  await expect(page.getByText(/of 2,\d{3} concepts/)).toBeVisible({ timeout: 20_000 });
  await learner.input("Find a concept").fill("effect");
  for (const width of [1280, 360]) {
    await page.setViewportSize({ width, height: 800 });
    const nodes = page.getByRole("list", { name: "Concepts" }).getByRole("button");
    await expect(nodes).toHaveCount(width > 360 ? 24 : 14);
    const boxes = await nodes.evaluateAll((all) => all.map((node) => node.getBoundingClientRect().toJSON()));
    const covered = boxes.filter((a) =>
      boxes.some(
        (b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom,
      ),
    );
    expect(covered).toEqual([]);
    await learner.audit();
  }
  await learner.input("Find a concept").fill(`${word(1400)} eff`);
  await learner.button("Show as a list").click();
  await learner.button(new RegExp(`^${word(1400)} effect`, "i")).click();
  await expect(page.getByRole("region", { name: "The chosen concept" })).toContainText(
    new RegExp(`Builds on${word(1399)}`, "i"),
  );
  await learner.button("Practise this").click();
  await expect(learner.heading(/^Question 1/)).toBeVisible();
});

test("a teacher sees the heat map, and a learner's own map", async ({
  learner: teacher,
  page,
  meno,
  another,
}) => {
  await becomeOwner(teacher, meno.ownerLink());
  const code = await createClass(teacher);
  const child = await another();
  await joinClass(child, code, "Ada");
  await struggle(child);
  await teacher.link("Mastery").click();
  await expect(page.getByRole("row", { name: /Ada/ })).toContainText(/Weak \d+%/);
  await teacher.audit();
  await teacher.link("Ada").click();
  await teacher.button("Undoing multiplying and dividing: Weak").click();
  await teacher.sees(/from 2 answers/);
  await teacher.audit();
});
