import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { becomeOwner, createClass, joinClass } from "./harness/school.ts";
import { expect, test } from "./harness/test.ts";

const terms = {
  Comet: "a lump of ice and dust that grows a tail",
  Galaxy: "a great crowd of stars held together by gravity",
  Nebula: "a cloud of gas in which stars are born",
};
const file = (name: string, text: string) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const notes = Object.entries(terms).map(([term, meaning]) => `A **${term.toLowerCase()}** is ${meaning}.`);

test.describe(() => {
  test.use({ expectedErrors: /422/ });

  test("notes become cards, a quiz and a report card", async ({ learner, page }) => {
    await page.goto("/");
    await learner.link("Study").click();
    await learner
      .input("Add files")
      .setInputFiles([file("empty.txt", " "), file("sky.md", notes.join("\r\n\r\n"))]);
    await learner.sees(/empty\.txt: That file has no text/);
    await learner.audit();
    await learner.link("Flashcards and quiz: sky").click();

    const card = page.getByRole("region", { name: "Flashcard" });
    await expect(card).toContainText(/Comet.*1 of 3 · Built in/);
    await learner.button("Turn it over").click();
    await expect(card).toContainText("lump of ice");
    await learner.button("Edit: Comet").click();
    await learner.submit("Save", { Back: "<b>A lump of ice</b> and dust that grows a tail" });
    await expect(card).toContainText("<b>A lump of ice</b>");
    await learner.audit();
    const download = page.waitForEvent("download");
    await learner.link("Export for Anki").click();
    expect((await download).suggestedFilename()).toBe("meno-cards.txt");

    await learner.button("Fill in the blank").click();
    for (const number of [1, 2, 3]) {
      await expect(learner.heading(`Question ${number} of 3`)).toBeVisible();
      const asked = await page.getByRole("main").innerText();
      const [term] = Object.entries(terms).find(([, meaning]) => asked.includes(meaning.slice(-20))) ?? [];
      await learner.send(term === "Nebula" ? "a fog" : `the ${term}`);
      await learner.sees(term === "Nebula" ? "The answer: Nebula" : "Yes, that’s right.");
      await learner.button(number < 3 ? "Next question" : "See my report card").click();
    }
    await expect(learner.heading("Report card")).toBeFocused();
    await page.reload();
    await expect(page.getByRole("article")).toContainText(
      /2 out of 3 \(67%\).*You said: a fog.*Go over “Nebula”/,
    );
    await learner.audit();
    await page.emulateMedia({ media: "print" });
    await expect(learner.button("Print")).toBeHidden();
    await expect(learner.heading("Study tips")).toBeVisible();
  });
});

test("a teacher sees an appeal as it comes, and the learner sees the ruling", async ({
  learner: teacher,
  meno,
  another,
}) => {
  await becomeOwner(teacher, meno.ownerLink());
  const ada = await another();
  await joinClass(ada, await createClass(teacher), "Ada");
  await teacher.link("Now").click();
  await teacher.sees("Nobody needs you just now.");

  await ada.page.goto("/study");
  await ada.input("Add files").setInputFiles(file("sky.md", notes.join("\n\n")));
  await ada.link("Flashcards and quiz: sky").click();
  await ada.button("Fill in the blank").click();
  for (const [index, answer] of ["fog", "mist", "haze"].entries()) {
    await expect(ada.heading(`Question ${index + 1} of 3`)).toBeVisible();
    await ada.send(answer);
    await ada.button(/^(Next question|See my report card)$/).click();
  }
  const review = (answer: string) =>
    ada.page.getByRole("listitem").filter({ hasText: `You said: ${answer}` });
  for (const answer of ["fog", "mist"]) await review(answer).getByRole("button").click();

  await teacher.sees("2 answers to mark, below.");
  await teacher.audit();
  await teacher.button("It’s right: Ada, “fog”").click();
  await teacher.button("It’s wrong: Ada, “mist”").click();
  await expect(review("mist")).toContainText("Your teacher looked at this");
  await expect(ada.page.getByRole("article")).toContainText(
    /1 out of 3.*Your teacher marked these right.*You said: fog/,
  );
  await ada.audit();
});

test("the owner is told how to connect a model for voice", async ({ learner, meno, page }) => {
  await becomeOwner(learner, meno.ownerLink());
  await page.goto("/model");
  await learner.sees("For learners to answer by voice, set MENO_TRANSCRIPTION_MODEL.");
});

test("a question on the textbook leads to its cited page, and on through the plan", async ({
  learner,
  page,
}) => {
  await page.goto("/study");
  await learner.input("Your question").fill("When does the inequality sign turn round?");
  await learner.button("Ask").click();
  await expect(learner.replies).toContainText([/negative number/, /new to you/]);

  const pages = page.getByRole("region", { name: "The pages" });
  await learner.button("Next page").click();
  await expect(pages).not.toContainText("sign turns round");
  await learner.button(/^Open p\. \d+$/).click();
  await expect(pages).toContainText("the inequality sign turns round");
  await expect(pages).toBeFocused();

  await learner.button("It's new to me").click();
  await page.getByRole("radio", { name: "True" }).check();
  await learner.button("Check my answer").click();
  await expect(learner.button("Next")).toBeVisible();
  await learner.audit();
  await page.setViewportSize({ width: 360, height: 740 });
  await learner.audit();

  await page.goto("/study/chats");
  await learner.link(/^When does/).click();
  await learner.submit("Send", { "Your message": "Solve 3x - 2 = 13" });
  await learner.button("Work it in Solve").click();
  await expect(page).toHaveURL(/\/problems\//);
});

test.describe(() => {
  // Hears the same words in any recording. It notes what it is asked to say, and plays the recording back.
  const said: string[] = [];
  let recording = Buffer.alloc(0);
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray());
    if (request.url?.endsWith("speech")) {
      said.push(JSON.parse(body.toString()).input);
      response.setHeader("Content-Type", "audio/wav").end(recording);
      return;
    }
    recording = body.subarray(body.indexOf("RIFF"));
    response.end(JSON.stringify({ text: body.includes("WAVEfmt") ? "X equals four." : "" }));
  });
  test.use({
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    settings: async ({}, use) => {
      await once(server.listen(0, "127.0.0.1"), "listening");
      const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
      await use({ MENO_MODEL_URL: url, MENO_TRANSCRIPTION_MODEL: "ears", MENO_SPEECH_MODEL: "mouth" });
      server.close();
    },
  });

  test("spoken maths is read back before it is marked", async ({ learner, page }) => {
    await page.addInitScript(() => {
      navigator.mediaDevices.getUserMedia = async () => {
        const audio = new AudioContext();
        const [tone, microphone] = [audio.createOscillator(), audio.createMediaStreamDestination()];
        tone.connect(microphone);
        tone.start();
        return microphone.stream;
      };
    });
    await learner.start("Solve 2x + 5 = 13");
    const speak = async () => {
      await learner.button("Say it").click();
      await learner.sees("I’m listening…");
      await page.waitForTimeout(700); // something to record
      await learner.button("I’ve finished").click();
      await expect(learner.button("Yes, send it")).toBeFocused();
    };
    await speak();
    await page.keyboard.press("Tab");
    await expect.poll(() => said).toEqual(["I heard: x equals 4."]);
    await page.waitForTimeout(2000); // for the reading back to end
    await expect(learner.button("Change it")).toBeFocused();
    await page.keyboard.press("Enter");
    await expect(learner.field).toBeFocused();
    await learner.field.clear();

    await speak();
    await expect(learner.lines).toHaveCount(0);
    await learner.audit();
    await learner.button("Yes, send it").click();
    await expect(learner.heading(/^Question 1/)).toBeVisible();

    await page.route("**/api/v1/speech", (route) => route.fulfill({ json: { base64: "" } }));
    await page.evaluate(() => {
      speechSynthesis.getVoices = () => [];
    });
    await learner.button("Listen").first().click();
    await learner.sees("Meno’s voice isn’t answering just now.");
  });
});

test.describe(() => {
  test.use({
    flags: ["--lan"],
    host: "meno.test",
    settings: { MENO_TRANSCRIPTION_URL: "http://127.0.0.1:1/v1", MENO_TRANSCRIPTION_MODEL: "never-called" },
  });

  test("on plain HTTP the microphone says why it is unavailable", async ({ learner, page }) => {
    await page.goto("/");
    await learner.button("Say it").click();
    await learner.sees(/only over HTTPS/);
  });
});
