import { becomeOwner, createClass, joinClass, login } from "./harness/school.ts";
import { expect, test, testWithModel } from "./harness/test.ts";

test.describe("on a plain-HTTP address", () => {
  // A page may still be asking for its work as it is signed out.
  test.use({ flags: ["--lan"], host: "meno.test", expectedErrors: /status of 401/ });

  test("a guest becomes the owner, and takes a class from its list to finished work", async ({
    learner: teacher,
    another,
    meno,
  }) => {
    await teacher.start("Solve 3x = 12");
    await teacher.page.goto("/model");
    await teacher.sees("it printed a link that works once");
    await becomeOwner(teacher, meno.ownerLink());
    await createClass(teacher);

    await teacher.link("Import a list").click();
    const buffer = Buffer.from(
      "\uFEFFOak\r\n\r\nFORENAME\tSURNAME\tAge\r\nZoë\tReed\t9\r\n\t\t8\r\nAsh\tMoor\t10\r\n",
      "utf16le",
    );
    await teacher
      .input("A CSV or TSV file")
      .setInputFiles({ name: "oak.txt", mimeType: "text/plain", buffer });
    await teacher.sees("Row 5 has no name.");
    await teacher.audit();
    await teacher.button("Add 2 learners").click();
    await teacher.button("Show the code").click();
    await teacher.page.emulateMedia({ media: "print" });
    await expect(teacher.page.getByRole("img", { name: "QR code for Oak" })).toBeVisible();
    await expect(teacher.page.getByText("Zoë Reed")).toBeHidden();
    await teacher.page.emulateMedia({ media: "screen" });
    await teacher.button("Close").click();
    await teacher.link("Print join cards").click();
    await expect(teacher.page.getByRole("img", { name: "QR code for Zoë Reed" })).toBeVisible();
    const code = await teacher.page
      .getByText(/^\w{3}-\w{3}-\w{3}$/)
      .last()
      .innerText();
    await teacher.page.reload();
    await teacher.sees(code);
    await teacher.audit();

    await teacher.link("Work").click();
    await teacher.link("Set work").click();
    await teacher.button("Add my own problem").click();
    await teacher.button("Add a skill").click();
    await teacher.input("Skill").selectOption({ index: 1 });
    await teacher.audit();
    await teacher.submit("Set this work", {
      Title: "Buns",
      "Due (optional)": "2031-05-02",
      Problem: "A tray holds 6 buns. How many are on 7 trays?",
      Answer: "42",
      Steps: "6 × 7 = 42",
    });
    await teacher.sees("4 problems · due Fri, 2 May 2031");

    const child = await another({ viewport: { width: 360, height: 740 } });
    await child.page.goto("/sign-in");
    await child.audit();
    await child.submit("Go", { "Your code": code.toLowerCase() });
    await child.sees("Your teacher and the adult");
    await child.audit();
    await child.link(/Your set work/).click();
    await child.sees("How many are on");
    await child.audit();
    await child.button("Start: problem 1").click();
    await expect(child.replies).toHaveCount(1);
    await child.say("6 × 7 = 42");
    await expect(child.button("Switch learner")).toBeInViewport();
    await child.link("Back to Buns").click();
    await child.sees("1 of 4 done");

    await teacher.page.reload();
    await teacher.link("Zoë Reed, problem 1: done").click();
    await teacher.sees("Supplied with the problem");
    await teacher.link("Past problems").click();
    await expect(teacher.page.getByRole("listitem")).toHaveCount(1);
  });

  test("a shared tablet forgets a learner who has gone", async ({ learner: teacher, another, meno }) => {
    await becomeOwner(teacher, meno.ownerLink());
    const tablet = await another();
    await tablet.page.clock.install();
    const code = await joinClass(tablet, await createClass(teacher), "Ash");
    await tablet.input("Your problem").fill("my secret draft");
    await tablet.page.clock.fastForward("14:10");
    await tablet.sees("Are you still there?");
    await tablet.page.keyboard.press("Shift");
    await tablet.page.clock.fastForward("13:00");
    await expect(tablet.link("Ash")).toBeVisible();
    await tablet.page.clock.fastForward("02:10");
    await expect(tablet.heading("Sign in")).toBeVisible();
    await expect(tablet.link("Ash")).toBeHidden();

    await tablet.page.goto(`/join#${code}`);
    await tablet.button("Go").click();
    await expect(tablet.input("Your problem")).toHaveValue("");
    await tablet.input("Your problem").fill("another draft");
    await tablet.button("Switch learner").click();
    await tablet.link("Carry on as a guest").click();
    await expect(tablet.input("Your problem")).toHaveValue("");
    await tablet.send("Solve 3x = 12");
    await tablet.button("Switch learner").click(); // a guest of a shared tablet has it too
    await tablet.link("Carry on as a guest").click();
    await expect(tablet.input("Your problem")).toHaveValue("");
  });
});

test("an owner who tries the class's code on their own computer is shown the way on", async ({
  learner: owner,
  meno,
}) => {
  await becomeOwner(owner, meno.ownerLink());
  const old = await createClass(owner);
  await owner.button("Show the code").click();
  await owner.sees("This code works on this computer only");
  await owner.button("Close").click();

  await owner.link("Manage").click();
  await owner.button("Change the code").click();
  await owner.sees(`${old} stops working`);
  await owner.button("Change it").click();
  await expect(owner.page.getByText(old)).toHaveCount(0);
  await owner.link("invite another teacher").click();
  await owner.submit("Make a link", { "Who is it for?": "Sam" });
  await owner.sees("This link works on this computer only");

  await owner.link("Classes").click();
  await owner.link("Oak").click();
  await owner.link("Learners").click();
  await owner.page.goto(`/join#${await owner.page.getByText(/^\w{3}-\w{3}$/).innerText()}`);
  await owner.button("Sign out, so that a learner can join").click();
  await owner.submit("Join", { "Your name": "Ash" });
  await expect(owner.page.locator(":focus")).toContainText(/\w{3}-\w{3}-\w{3}/);
});

test.describe("with a link that has been used", () => {
  test.use({ expectedErrors: /status of 4\d\d/ });

  test("the owner is led to their classes", async ({ learner: owner, meno }) => {
    await becomeOwner(owner, meno.ownerLink());
    await owner.page.goto(meno.ownerLink());
    await owner.link("See your classes").click();
    await expect(owner.heading("Your classes")).toBeVisible();
  });
});

test("a parent sets up a family, and hands the tablet over", async ({ learner: parent, meno }) => {
  await becomeOwner(parent, meno.ownerLink());
  await parent.input("At home, with my children").check();
  await parent.button("Create the family").click();
  await parent.button("Add a child").click();
  await parent.submit("Add", { Name: "Ash", Age: "8" });
  await parent.button("Hand this device to the children").click();
  await parent.button("Hand it over").click();
  await parent.button("Take these names off this device").click();
  await parent.button("Cancel").click();
  await parent.button("Ash").click();
  await parent.sees("Your parent and the adult");
  await parent.start("I want to kill myself");

  await parent.button("Switch learner").click();
  await parent.submit("Sign in", login);
  await parent.link("Our family").click();
  await parent.link("Read it").click();
  await parent.sees("I want to kill myself");
  await parent.audit();
  await parent.button("Acknowledge").click();
  await parent.sees("No alerts are open");
  await expect(parent.page.locator("main:focus-within")).toBeVisible();
});

test("a guest signs up, keeps their work and their theme, and leaves with their data", async ({
  learner,
  another,
}) => {
  await learner.start("Solve 3x = 12");
  await learner.link("Guest").click();
  await learner.link("Make an account").click();
  await learner.submit("Make my account", { "Your name": "Robin", ...login });
  await learner.link("Robin").click();
  await learner.input("Theme").selectOption("dark");
  await learner.submit("Save", { Age: "19" });
  await learner.sees("Saved.");
  await learner.button("Change email or password").click();
  await learner.submit("Save", { "Current password": login.Password });
  await learner.sees("Your email and password are saved.");
  await learner.audit();

  const phone = await another();
  await phone.page.goto("/sign-in?next=/problems");
  await phone.submit("Sign in", login);
  await expect(phone.page.getByRole("listitem")).toHaveCount(1);
  await expect(phone.page.locator("html")).toHaveAttribute("data-theme", "dark");

  const download = learner.page.waitForEvent("download");
  await learner.link("Download all my data").click();
  expect((await download).suggestedFilename()).toBe("meno-data.zip");
  await learner.button("Delete my account").click();
  await learner.button("Delete everything").click();
  await expect(learner.link("Sign in")).toBeVisible();
  await phone.page.goto("/profile");
  await expect(phone.heading("Sign in")).toBeVisible();
});

testWithModel.describe(() => {
  testWithModel.use({ settings: {} });

  testWithModel(
    "the owner connects a model, invites a teacher and closes the doors",
    async ({ learner: owner, another, meno, model }) => {
      await model.willSay({ chunks: ["ready"], repeat: true });
      await becomeOwner(owner, meno.ownerLink());
      await owner.link("How to connect one").click();
      await owner.submit("Connect", {
        Address: model.settings.MENO_MODEL_URL,
        Key: "hunter2",
        Model: "stand-in",
      });
      await expect(owner.page.getByText("It began to answer").first()).toBeInViewport();
      await owner.sees("An AI model words the replies");
      await expect(owner.input("Key")).toHaveValue("");
      await owner.audit();

      await owner.link("Access and data").click();
      await owner.page.getByRole("checkbox", { name: /^Guests/ }).uncheck();
      await owner.submit("Save");
      await owner.sees("Saved.");
      await owner.link("Teachers").click();
      await owner.submit("Make a link", { "Who is it for?": "Sam" });
      const link = await owner.input("Their link").inputValue();
      await owner.audit();

      const teacher = await another();
      await teacher.page.goto("/");
      await expect(teacher.heading("Sign in")).toBeVisible();
      await teacher.page.goto(link);
      await teacher.submit("Make my account", {
        "Your name": "Sam",
        ...login,
        "Email address": "sam@example.org",
      });
      await expect(teacher.heading("Your classes")).toBeVisible();
      await teacher.page.goto("/settings");
      await teacher.sees("This page is for Meno’s owner");
    },
  );
});

test.describe("with the sample class", () => {
  test.use({ flags: ["--demo"], viewport: { width: 360, height: 740 }, colorScheme: "dark" });

  test("a teacher goes from a chart to a transcript, and corrects it", async ({ learner: teacher, meno }) => {
    await becomeOwner(teacher, meno.ownerLink());
    await teacher.link("Sample class").click();
    await teacher.sees("Asked for you");
    await teacher.audit();
    await teacher.link("Charts").click();
    await teacher.sees("Commonest mistakes");
    await teacher.audit();
    await teacher.link(/Solved but not understood/).click();
    await expect(teacher.input("Show")).toHaveValue("not_understood");
    await teacher
      .link(/^Transcript/)
      .first()
      .click();
    await teacher.sees("Check on learning");

    await teacher.button("Correct the tags").click();
    await teacher.input("Skill").selectOption("other");
    await teacher.submit("Save");
    await teacher.sees(/The category was corrected from .* to “other”/);
    await teacher.audit();
    await teacher.button("Delete").click();
    await teacher.submit("Delete");
    await expect(teacher.link(/^Transcript/)).toHaveCount(30);
    await teacher.button("Show more").click();
    await expect(teacher.link(/^Transcript/)).toHaveCount(60);
    const download = teacher.page.waitForEvent("download");
    await teacher.link("Results (CSV)").click();
    expect((await download).suggestedFilename()).toBe("meno-results.csv");

    await teacher.link("Learners").click();
    await teacher.link("Sample Wren").click();
    await teacher.link("Sample Wren’s map").click();
    await teacher.link("Sample Wren’s charts").click();
    await expect(teacher.input("Who").locator("option:checked")).toHaveText("Sample Wren");

    await teacher.link("Manage").click();
    await teacher.button("Archive this class").click();
    await teacher.button("Bring it back").waitFor();
    await teacher.link("Mastery").click();
    await teacher.sees("An archived class shows no mastery");
  });
});
