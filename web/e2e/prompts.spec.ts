import { becomeOwner } from "./harness/school.ts";
import { expect, test } from "./harness/test.ts";

test.use({ expectedErrors: /status of 422/ });

test("the owner rewords a prompt, is shown a broken line, and resets it", async ({
  learner: owner,
  meno,
}) => {
  const text = owner.page.getByRole("textbox", { name: "Your text" });
  const row = owner.page.getByRole("listitem").filter({ has: owner.link("Write a first lesson") });
  await becomeOwner(owner, meno.ownerLink());
  await owner.link("Settings").click();
  await owner.link("Prompts").click();
  await expect(row).not.toContainText("Changed");
  await owner.audit();

  await owner.link("Write a first lesson").click();
  await expect(text).toHaveValue(/^You are Meno, a warm teacher/);
  await owner.sees("{{.topic}}");
  await text.fill("You are a sailor.\nTeach {{.subject}}.\nBe brief.");
  await owner.submit("Save");
  await owner.sees("Line 2: .subject is not an argument");
  const selected = (area: HTMLTextAreaElement) => area.value.slice(area.selectionStart, area.selectionEnd);
  expect(await text.evaluate(selected)).toBe("Teach {{.subject}}.");
  await owner.sees("The built-in text is in use.");
  await owner.audit();

  await text.fill("You are a sailor.\nTeach {{.topic}}.");
  await owner.submit("Save");
  await owner.sees("Your text is in use.");
  await owner.link("Prompts").click();
  await expect(row).toContainText("Changed");
  await owner.page.goBack();
  await owner.page.setViewportSize({ width: 360, height: 740 });
  await owner.page.reload();
  await expect(text).toHaveValue("You are a sailor.\nTeach {{.topic}}.");
  await owner.audit();

  await owner.button("Reset to the built-in text").click();
  await owner.button("Reset it").click();
  await owner.sees("The built-in text is in use.");
  await expect(text).toHaveValue(/^You are Meno, a warm teacher/);
});

test("an override that this version cannot use says so", async ({ learner: owner, meno }) => {
  await becomeOwner(owner, meno.ownerLink());
  // Only an upgrade can leave one behind, so the server's answer is given one.
  await owner.page.route("**/api/v1/settings/prompts/quiz_gen", async (route) => {
    const stale = { overridden: true, override: "{{.old}}", unusable: "Line 1: .old is not an argument." };
    await route.fulfill({ json: { ...(await (await route.fetch()).json()), ...stale } });
  });
  await owner.page.goto("/settings/prompts/quiz_gen");
  await owner.sees(/the built-in one is in use\. Line 1/);
  await expect(owner.page.getByRole("textbox", { name: "Your text" })).toHaveValue("{{.old}}");
});
