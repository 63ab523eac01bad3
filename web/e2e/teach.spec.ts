import { readFileSync } from "node:fs";
import { join } from "node:path";
import { becomeOwner, createClass, joinClass } from "./harness/school.ts";
import { expect, test, testWithModel } from "./harness/test.ts";
import { tilesSolution, workspace } from "./harness/workspace.ts";

const tilesFile = readFileSync(
  join(import.meta.dirname, "../../content/exercises/2-syntax-and-data-types/1-square-tiles.md"),
  "utf8",
);

// Python takes a while to start on a busy machine.
const python = { timeout: 60_000 };
test.describe.configure({ timeout: 240_000 });

test.describe("on a school network", () => {
  test.use({ host: "meno.test", flags: ["--lan"] });

  test("a learner picks, meets resistance, teaches, and both programs pass", async ({ learner, page }) => {
    const { editor, output, write, say } = workspace(learner);
    await page.goto("/");
    await learner.link("Teach").click();
    await expect(learner.heading("Data Science")).toBeVisible();
    await learner.audit();
    await learner.link("Start: Square tiles").click();
    await page.getByText("Hint 2").click();
    await learner.sees("to the power of 2");

    await write("your code", "while True:\n    pass\n");
    await learner.button("Run your code").click();
    await learner.sees("Running…");
    await expect(page.getByRole("progressbar")).toBeHidden(python);
    await learner.button("Cancel your code").click();
    await learner.sees("Cancelled.");

    await write("your code", tilesSolution);
    await learner.button("Run your code").click();
    await learner.input("How many?").fill("7", python);
    await page.keyboard.press("Enter");
    await expect(output("your code")).toHaveText("How many? 7 Tiles: 49 Full boxes: 8");

    await learner.button("Test both").click();
    await learner.sees("Yours: 4 of 4 pass");
    await learner.sees("Pip’s: 0 of 4 pass");
    await expect(await say("use **")).toContainText("Why");
    await say(tilesSolution);
    await expect(editor("Pip’s code")).toContainText("side ^ 2");

    const taught = await say("^ isn't a power in Python, it does xor on the bits");
    await expect(taught).toContainText("Pip now believes");
    await expect(taught.locator("ins")).toContainText("tiles = side ** 2");
    await expect(editor("Pip’s code")).toContainText("side ** 2");

    await learner.button("Scratch page").click();
    await write("your scratch page", "print(12 / 6)");
    await learner.button("Run your scratch page").click();
    await expect(output("your scratch page")).toHaveText("2.0");
    await learner.button("Show Pip this run").click();
    await say("look at this");
    await expect(editor("Pip’s code")).toContainText("tiles // 6");

    await learner.button("Test both").click();
    await learner.sees("Both programs pass every test");
    await learner.audit();
    await page.setViewportSize({ width: 360, height: 740 });
    await learner.audit();

    await page.reload();
    await expect(editor("your code")).toContainText("How many?");
    await learner.link("Pick another").click();
    await expect(learner.link("Look back: Square tiles")).toBeVisible();
  });
});

test("a missed explanation leads to choose-the-reason, and starting again resets Pip", async ({
  learner,
  page,
}) => {
  const { editor, write, say } = workspace(learner);
  await page.goto("/teach/square-tiles");
  await write("your code", "# mine");
  await say("the ^ is a wibbly wobbly sign here");
  await learner.audit();
  await learner.button(/compares the bits/).click();
  await expect(editor("Pip’s code")).toContainText("side ** 2");

  await learner.button("Start again").click();
  await learner.button("Start again").last().click();
  await expect(editor("Pip’s code")).toContainText("side ^ 2");
  await expect(editor("your code")).toHaveText("# mine");
  await learner.link("All exercises").click();
  await expect(learner.heading("Where you left off")).toBeVisible();
});

test.describe("two tabs", () => {
  test.use({ expectedErrors: /409/ });

  test("cannot overwrite each other silently", async ({ learner, page, another }) => {
    await page.goto("/teach/square-tiles");
    await learner.sees("Saved");
    const other = await another({ storageState: await page.context().storageState() });
    await other.page.goto("/teach/square-tiles");
    const saved = other.page.waitForResponse(/\/code$/);
    await workspace(other).write("your code", "# theirs");
    await saved;

    await workspace(learner).write("your code", "# mine");
    await learner.sees("changed in another tab");
    await learner.button("Take the other copy").click();
    await expect(workspace(learner).editor("your code")).toHaveText("# theirs");
  });
});

testWithModel("a model's program replaces Pip's only after a run", async ({ learner, page, model }) => {
  const { editor, say } = workspace(learner);
  const program = 'n = int(input())\nt = n ^ 2\nb = t / 6\nprint("Tiles:", t)\nprint("Full boxes:", b)\n';
  // Both have the faulty lines, so only a run can tell that the first does something else.
  for (const [draft, result] of [
    [`${program}print(0)\n`, "side ^ 2"],
    [program, "t = n ^ 2"],
  ] as const) {
    await model.willSay(
      {
        when: "A learner is teaching",
        chunks: ['{"belief": 0, "learner_is_right": true, "kind": "request"}'],
      },
      { when: "You are Pip", chunks: ["Sure, having a go!"] },
      { when: "You write the Python code", chunks: [draft] },
    );
    await page.goto("/teach/square-tiles");
    const checked = page.waitForResponse(/\/draft$/);
    await expect(await say("Could you make your names shorter?")).toContainText("(AI model)");
    await checked;
    await expect(editor("Pip’s code")).toContainText(result);
  }
});

test("a teacher uploads, freezes and sets an exercise, runs a study and reads the log", async ({
  learner: teacher,
  page,
  meno,
  another,
}) => {
  await becomeOwner(teacher, meno.ownerLink());
  const code = await createClass(teacher);
  await teacher.link("Python").click();
  await teacher.link("Your own exercises").click();
  const file = tilesFile
    .replace("Square tiles", "Patio")
    .replace(/## Expected Outputs.*?(?=## Lesson)/s, "")
    .replace('["13"]', "[20]");
  await teacher
    .input("Markdown files")
    .setInputFiles({ name: "patio.md", mimeType: "text/markdown", buffer: Buffer.from(file) });
  await teacher.button("Upload").click();
  await expect(page.getByText("Ready. The solution passes")).toBeVisible(python);
  await teacher.audit();
  await teacher.link("Set exercises").click();
  await teacher.input("Exercise").selectOption("Patio");
  await teacher.button("Set it").click();
  await teacher.sees("0 of 0 complete");
  await teacher.link("Research").click();
  await teacher.submit("Save", { "What they are asked to agree to": "May we study your chats?" });
  await teacher.sees("Saved.");

  const child = await another();
  await joinClass(child, code, "Ash");
  await child.link(/Your set work/).click();
  await child.link("Start: Patio").click();
  await child.sees("May we study your chats?");
  await child.audit();
  await child.button("I agree to take part").click();
  await workspace(child).say("^ isn't a power in Python, it does xor on the bits");

  await teacher.link("Logs").click();
  await teacher.link("Ash: Patio").click();
  await teacher.sees("A belief changed");
  await teacher.input("Show every edit, and Pip’s workings").check();
  await teacher.sees("explanation, about belief");
  await teacher.audit();
  await teacher.link("Logs").click();
  const download = page.waitForEvent("download");
  await teacher.link("Logs (YAML)").click();
  expect(readFileSync(await (await download).path(), "utf8")).toMatch(
    /learner: p-\w+\n[\s\S]*xor on the bits/,
  );
});

test("every shipped exercise is proved in Pyodide", async ({ learner: teacher, page, meno }) => {
  test.slow();
  await becomeOwner(teacher, meno.ownerLink());
  await createClass(teacher);
  const base = new URL(page.url()).pathname.replace(/(\/classes\/[^/]+).*/, "$1");
  const { exercises } = await (await page.request.get("/api/v1/exercises")).json();
  const runnable = exercises.filter(({ needs_pack }: { needs_pack: boolean }) => !needs_pack);
  expect(runnable.length).toBeGreaterThanOrEqual(26);
  for (const { id, title } of runnable) {
    // Staying on the page keeps Python loaded.
    await page.evaluate((address) => {
      history.pushState({}, "", address);
      dispatchEvent(new PopStateEvent("popstate"));
    }, `${base}/python/files/${id}`);
    await expect(teacher.heading(title)).toBeVisible();
    await expect(page.getByRole("status").first(), id).toContainText("Ready.", python);
  }
});
