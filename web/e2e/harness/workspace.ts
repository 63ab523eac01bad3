import { expect } from "@playwright/test";
import type { Learner } from "./learner.ts";

/** A learner's workspace in Teach. */
export function workspace(learner: Learner) {
  const { page } = learner;
  const replies = page
    .getByRole("log", { name: "Messages" })
    .getByRole("listitem")
    .filter({ hasText: /^Pip:/ });
  const editor = (name: string) => page.getByRole("textbox", { name, exact: true });
  return {
    replies,
    editor,
    output: (name: string) => page.getByRole("log", { name: `Output of ${name}` }),
    async write(name: string, code: string) {
      await editor(name).click();
      await page.keyboard.press("ControlOrMeta+a");
      await page.keyboard.insertText(code);
    },
    async say(text: string) {
      await expect(replies.first()).toBeVisible();
      const before = await replies.count();
      await editor("Your message to Pip").fill(text);
      await learner.button("Send").click();
      await expect(replies).toHaveCount(before + 1);
      return replies.last();
    },
  };
}

export const tilesSolution =
  'n = int(input("How many? "))\nprint("Tiles:", n * n)\nprint("Full boxes:", n * n // 6)\n';
