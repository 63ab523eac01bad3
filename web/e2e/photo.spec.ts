import type { Page } from "@playwright/test";
import { type Learner, latex } from "./harness/learner.ts";
import { expect, testWithModel as test, test as testAlone } from "./harness/test.ts";

const firstLook = "Transcribe this picture";
const secondLook = "Earlier reading";

const reads = (text: string, confidence?: number, when = firstLook) => ({
  when,
  chunks: [JSON.stringify({ text, confidence })],
});

/** The browser draws the learner's page, as a picture or as a PDF with one of the texts on each page. */
async function homework(page: Page, type: "png" | "pdf", ...texts: string[]) {
  const sheet = await page.context().newPage();
  const style = "margin: 0; padding: 2em 1em; font: 32px serif; background: #f6f1e2; break-after: page";
  await sheet.setContent(texts.map((text) => `<p style="${style}">${text}</p>`).join(""));
  await sheet.setViewportSize({ width: 480, height: 200 });
  const buffer = await (type === "png" ? sheet.screenshot() : sheet.pdf());
  await sheet.close();
  return { name: `homework.${type}`, mimeType: type === "png" ? "image/png" : "application/pdf", buffer };
}

type Upload = Awaited<ReturnType<typeof homework>>;

async function pick({ page }: Learner, file: Upload, button = "Choose a photo or PDF") {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: button }).last().press("Enter");
  await (await chooser).setFiles(file);
  return (await chooser).element();
}

function bring(page: Page, how: "paste" | "drop", { buffer, name }: Upload) {
  return page.evaluate(
    ([how, name, bytes]) => {
      const data = new DataTransfer();
      data.items.add(new File([new Uint8Array(bytes)], name));
      const init = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
      document.body.dispatchEvent(how === "paste" ? new ClipboardEvent(how, init) : new DragEvent(how, init));
    },
    [how, name, [...buffer]] as const,
  );
}

const dialogOf = (page: Page) => ({
  dialog: page.getByRole("dialog"),
  text: page.getByRole("textbox", { name: "What your photo says" }),
});

test("from a photo to solved, with a photo of the working", async ({ learner, model, page }) => {
  const { dialog, text } = dialogOf(page);
  await page.goto("/");
  await model.willSay(reads("Solve 2x + 5 = 18", 0.9));
  await pick(learner, await homework(page, "png", "Solve 2x + 5 = 13"));

  await expect(text).toHaveValue("Solve 2x + 5 = 18");
  await expect(text).toBeFocused();
  await expect(text).toHaveAccessibleDescription(/fairly sure/);
  await expect(dialog.getByRole("img")).toHaveJSProperty("naturalWidth", 480);
  await text.fill("Solve 2x + 5 = 13");
  await page.reload();
  await expect(latex(dialog)).toHaveText(/ 2x \+ 5 = 13$/);
  await learner.audit();
  await text.press("Enter");
  await expect(latex(learner.heading(/^Problem/))).toHaveText(/ 2x \+ 5 = 13$/);

  await model.willSay(reads("2x = 8\nx = 4", 0.95));
  await bring(page, "paste", await homework(page, "png", "2x = 8<br>x = 4"));
  await expect(text).toHaveValue("2x = 8\nx = 4");
  await text.press("Enter");
  await expect(learner.heading("You solved it!")).toBeVisible();
  await page.reload();
  await expect(learner.lines.last().getByRole("img")).toHaveJSProperty("naturalWidth", 480);
  await expect(dialog).toBeHidden();
});

test.describe("on a phone, in the dark", () => {
  test.use({ viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true, colorScheme: "dark" });

  test("a second reading corrects the problem, and the tutor says so", async ({ learner, model, page }) => {
    const { dialog, text } = dialogOf(page);
    await page.goto("/");
    await model.willSay(reads("1+1", 0.55), { ...reads("1+12", 0.95, secondLook), held: true });
    const input = await pick(learner, await homework(page, "png", "1 + 12"), "Take a photo");
    expect(await input.getAttribute("capture")).toBe("environment");

    await expect(text).toHaveValue("1+1");
    await expect(dialog).toContainText("not sure, so it is looking again");
    await learner.audit();
    await dialog.getByRole("button", { name: "Start" }).tap();
    await expect(latex(learner.heading(/^Problem/))).toHaveText(/ 1 \+ 1$/);

    await model.letGo();
    await expect(learner.replies.last()).toContainText("I looked at your photo again, and I had misread it.");
    await expect(latex(learner.heading(/^Problem/))).toHaveText(/ 1 \+ 12$/);
    await learner.audit();
    await learner.say("13");
    await expect(learner.heading("You solved it!")).toBeVisible();
  });
});

test("a failed reading is tried again, and a better one replaces it", async ({ learner, model, page }) => {
  const { dialog, text } = dialogOf(page);
  await page.goto("/");
  await learner.field.fill("my own draft");
  await bring(page, "drop", await homework(page, "png", "1 + 12"));
  await expect(dialog).toContainText("could not read your photo");

  await model.willSay(reads("1+1"), reads("1+12", 0.9, secondLook));
  await learner.button("Read it again").click();
  await expect(text).toHaveValue("1+12");
  await expect(dialog).toContainText("I looked again");

  await page.keyboard.press("Escape");
  await expect(dialog).toBeHidden();
  await expect(learner.field).toHaveValue("my own draft");
  await expect(learner.field).toBeFocused();
});

testAlone.describe("with no model", () => {
  testAlone.use({ expectedErrors: /status of 422/ });

  testAlone("a photo is typed out by the learner, and a typed PDF is read", async ({ learner, page }) => {
    const { dialog, text } = dialogOf(page);
    await page.goto("/");
    await pick(learner, { name: "notes.jpg", mimeType: "image/jpeg", buffer: Buffer.from("1 + 12") });
    await expect(dialog.getByRole("alert")).toContainText("That file is not a picture");

    await bring(page, "drop", await homework(page, "png", "1 + 12"));
    await expect(dialog).toContainText("needs an AI model that can see");
    await expect(text).toHaveValue("");

    await bring(page, "drop", await homework(page, "pdf", "Homework", "Solve x<sup>2</sup> = 49"));
    await expect(text).toHaveValue("Homework", { timeout: 60_000 }); // PDFium is compiled first
    await dialog.getByLabel(/^Page/).fill("2");
    await learner.button("Read this page").click();
    await expect(text).toHaveValue("Solve x^2 = 49");
    await expect(dialog).toContainText("with no AI model");
    await learner.audit();
    await text.press("Enter");
    await expect(learner.replies).toHaveCount(1);
  });
});
