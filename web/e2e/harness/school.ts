import { expect } from "@playwright/test";
import type { Learner } from "./learner.ts";

export const login = { "Email address": "robin@example.org", Password: "purple kettle song" };

export async function becomeOwner(person: Learner, link: string) {
  await person.page.goto(link);
  await person.submit("Make my account", { "Your name": "Robin", ...login });
  await expect(person.heading("Where will you use Meno?")).toBeVisible();
}

/** Makes a class, and gives its code. */
export async function createClass(teacher: Learner): Promise<string> {
  await teacher.submit("Create the class", { "Name of the class": "Oak" });
  return teacher.page.getByText(/^\w{3}-\w{3}$/).innerText();
}

/** Joins as the class's QR code would have it, and gives the learner's own code. */
export async function joinClass(child: Learner, code: string, name: string): Promise<string> {
  await child.page.goto(`/join#${code}`);
  await child.submit("Join", { "Your name": name });
  const own = await child.page.getByText(/^\w{3}-\w{3}-\w{3}$/).innerText();
  await child.button("I have written it down").click();
  await expect(child.button("Switch learner")).toBeVisible();
  return own;
}
