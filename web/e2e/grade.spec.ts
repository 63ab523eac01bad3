import type { Page } from "@playwright/test";
import { becomeOwner, createClass, joinClass } from "./harness/school.ts";
import { expect, test, testWithModel } from "./harness/test.ts";

const questions = [
  "Q1 Solve 3<i>x</i> − 7 = 44 [3 marks]",
  "Q2 Work out <math display='block'><mfrac><mn>3</mn><mn>4</mn></mfrac><mo>+</mo><mfrac><mn>1</mn><mn>8</mn></mfrac></math> [2 marks]",
  "Q3 Simplify <i>y</i><sup>2</sup> + 2<i>y</i><sup>2</sup> [1 mark]",
];

/** Has the browser print or photograph some pages, as a word processor or a phone would. */
async function paper(page: Page, name: string, ...pages: string[][]) {
  const printer = await page.context().newPage();
  const html = pages.map(
    (lines) => `<div style="break-after: page">${lines.map((line) => `<p>${line}`).join("")}</div>`,
  );
  await printer.setContent(`<body style="margin: 3cm; font-size: 20px">${html.join("")}`);
  const buffer = name.endsWith(".pdf") ? await printer.pdf() : await printer.screenshot();
  await printer.close();
  return { name, mimeType: "application/octet-stream", buffer };
}

const card = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
const firstPDF = { timeout: 60_000 };

test("a learner has homework marked, and works on the slip in Solve", async ({ learner, page }) => {
  await page.goto("/grade");
  await learner.input("The questions").setInputFiles(await paper(page, "Homework.pdf", questions));
  await learner
    .input("Your answers")
    .setInputFiles(
      await paper(page, "mine.pdf", ["2) <s>4/12</s> 7/8", "1) 3x − 7 = 44", "3x = 37"], ["x = 37/3"]),
    );
  await learner.audit();
  await learner.button("Mark it").click();
  await expect(page.getByRole("status").first()).toHaveText("3 of 6", firstPDF);
  await expect(card(page, "Question 1")).toContainText(/First slip.*Look again at line 2, “3x = 37”/);
  await expect(card(page, "Question 1").getByRole("img")).toHaveCount(2);
  await expect(card(page, "Question 1").getByRole("img").first()).not.toHaveJSProperty("naturalWidth", 0);
  await expect(card(page, "Question 3")).toContainText("No answer");
  await expect(page.getByRole("main")).not.toContainText(/= ?17/);
  await learner.audit();
  const ink = () =>
    card(page, "Question 1")
      .getByText("Checked by Meno")
      .evaluate((line) => getComputedStyle(line).color);
  const inLight = await ink();
  await expect(learner.button("Print")).toBeVisible();
  await page.emulateMedia({ media: "print", colorScheme: "dark" });
  expect(await ink()).toBe(inLight);
  await expect(learner.heading("Homework")).toBeVisible();
  await expect(card(page, "Question 1")).toHaveCSS("break-inside", "avoid");
  await page.emulateMedia({ media: "screen", colorScheme: "light" });
  await page.setViewportSize({ width: 360, height: 800 });
  await page.reload();
  await learner.button("Work on this: Question 1").waitFor();
  await learner.audit();
  await learner.button("Work on this: Question 1").click();
  await expect(learner.replies).toHaveCount(1);

  await page.goto("/grade/one");
  await learner.submit("Mark it", { "The question": "Solve 2x + 5 = 13", "Your answer": "2x = 8\nx = 6" });
  await expect(card(page, "Your mark")).toContainText("Look again at line 2");
  await learner.audit();
});

testWithModel("a photo is read, and a doubtful reading is corrected", async ({ learner, page, model }) => {
  const block = {
    label: "1",
    question: ["Solve 2x = 8"],
    working: ["x = [?]"],
    legible: false,
    box: [5, 10, 50, 30],
  };
  const opinion = {
    expected: "4",
    legible: false,
    transcript_matches: true,
    final_answer_right: false,
    first_wrong_line: 0,
    score: 0,
    feedback: "",
  };
  await model.willSay(
    { chunks: [JSON.stringify({ top: "top", blocks: [block] })] },
    { chunks: [JSON.stringify(opinion)] },
  );
  await page.goto("/grade");
  await learner
    .input("The questions")
    .setInputFiles(await paper(page, "page.png", ["1. Solve 2x = 8", "x = 4"]));
  await learner.button("Mark it").click();
  await expect(card(page, "Question 1")).toContainText(/Needs review.*Not marked.*could not be read/);
  await learner.button("Correct the reading: Question 1").click();
  await learner.submit("Mark it again", { "What is written": "x = 4" });
  await expect(card(page, "Question 1")).toContainText(/1 of 1.*As corrected/);
});

test("a teacher marks a class set from one scan, reviews it and releases it", async ({
  learner: teacher,
  page,
  meno,
  another,
}) => {
  test.slow();
  await becomeOwner(teacher, meno.ownerLink());
  const code = await createClass(teacher);
  const [ada, bo] = [await another(), await another()];
  await joinClass(ada, code, "Ada");
  await joinClass(bo, code, "Bo");
  await teacher.link("Marking").click();
  await teacher.input("The question paper").setInputFiles(await paper(page, "Test.pdf", questions));
  await teacher.audit();
  await teacher.button("Next").click();

  const scan = await paper(
    page,
    "scan.pdf",
    ["Name: Ada", "1. x = 17", "2. 7/8", "3. 3y<sup>2</sup>"],
    ["1. 3x = 37", "x = 17", "2. 4/12"],
  );
  await teacher.input("The papers").setInputFiles(scan);
  await teacher.input("How they come").selectOption("pages_each");
  await teacher.submit("Add them", { "Pages for each": "1" });
  await expect(page.getByText("it costs nothing")).toBeVisible(firstPDF);
  await teacher.button("Mark 2 papers").click();
  await teacher.input("Whose is scan.pdf, page 2?").selectOption({ label: "Bo" });
  await teacher.sees("6 of 6");
  await teacher.audit();
  await teacher.link("scan.pdf, page 2").click();
  await teacher.link("Back to the other papers").click();

  await teacher.link("Review 1 doubtful answer").click();
  await expect(page.getByRole("heading", { level: 3 })).toHaveText(["Bo", "Ada"]);
  await expect(card(page, "Bo")).toContainText("ends on the right answer");
  await teacher.audit();
  await teacher.button("Change the mark: Bo").click();
  await teacher.submit("Save", { "Mark, out of 3": "1", Feedback: "Check your first line." });
  await expect(card(page, "Bo")).toContainText("Marked by a teacher");

  await bo.page.goto("/grade");
  await bo.sees("Nothing has been marked yet.");
  await teacher.button("Release the marks").click();
  await teacher.button("Release").click();
  await teacher.sees(/2 released/);
  const csv = await page.request.get((await teacher.link("Marks (CSV)").getAttribute("href")) ?? "");
  expect(await csv.text()).toMatch(/Bo,"scan.pdf, page 2",1,0,0,1,6/);
  await bo.page.reload();
  await bo.link("Test").click();
  await expect(card(bo.page, "Question 1")).toContainText(/1 of 3.*Check your first line/);

  // With no model, a photo cannot be read, so the teacher marks it from the page.
  await teacher.link("Papers").click();
  await teacher.input("The papers").setInputFiles(await paper(page, "late.png", ["1. x = 17"]));
  await teacher.button("Add them").click();
  await teacher.button("Mark 1 paper").click();
  await teacher.link("By question").click();
  await card(page, "late.png").getByRole("button", { name: "See the pages" }).click();
  await expect(page.getByRole("img", { name: "Page 1" })).not.toHaveJSProperty("naturalWidth", 0);
  await teacher.button("Close").click();
  await teacher.button("Change the mark: late.png").click();
  await teacher.submit("Save", { "Mark, out of 3": "3" });
  await expect(card(page, "late.png")).toContainText("3 of 3");
});
