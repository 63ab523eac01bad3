import type { Route } from "@playwright/test";
import type { Learner } from "./harness/learner.ts";
import { expect, test } from "./harness/test.ts";

test.use({ expectedErrors: /Failed to load resource/ });

const chats: Record<string, { open: (learner: Learner) => Promise<void>; field?: string; sends: string }> = {
  Solve: { open: (learner) => learner.start("Solve 2x + 5 = 13"), sends: "**/turns" },
  Study: {
    async open(learner) {
      await learner.page.goto("/study");
      await learner.submit("Ask", { "Your question": "When does the inequality sign turn round?" });
    },
    field: "Your message",
    sends: "**/turns",
  },
  Teach: {
    async open(learner) {
      await learner.page.goto("/teach");
      await learner.link("Start: Square tiles").click();
    },
    field: "Your message to Pip",
    sends: "**/messages",
  },
};

for (const [name, chat] of Object.entries(chats)) {
  test(`${name} keeps a draft while offline, and sends it once`, async ({ learner, page, context }) => {
    await chat.open(learner);
    const field = chat.field ? page.getByRole("textbox", { name: chat.field, exact: true }) : learner.field;
    // The book beside Study's chat, and Python beside Teach's, have failures of their own while offline.
    const outsideBook = page.locator(':not([aria-label="The pages"] *)');
    const alert = page.getByRole("alert").and(outsideBook).filter({ hasNotText: "Python" });
    const send = () => field.press("Enter");
    const next = (handle: (route: Route) => Promise<void>) => page.route(chat.sends, handle, { times: 1 });
    const loseReply = (then: () => Promise<void>) =>
      next(async (route) => {
        await route.fetch();
        await then();
        await route.abort("internetdisconnected");
      });
    const failsOffline = async (text: string) => {
      await field.fill(text);
      await send();
      await expect(alert).toContainText("could not be reached");
      await expect(field).toHaveValue(text);
      await context.setOffline(false);
    };
    const sent: string[] = [];
    const expectSent = async (text?: string) => {
      if (text) sent.push(text);
      await expect(field).toHaveValue("");
      await expect(alert).toHaveCount(0);
      const lines = page
        .getByRole("log")
        .getByRole("listitem")
        .filter({ hasText: /^You.*hello/ });
      await expect(lines).toHaveText(sent.map((line) => new RegExp(line)));
    };

    await test.step("before the server has it", async () => {
      await expect(field).toBeVisible();
      await context.setOffline(true);
      await failsOffline("hello early");
      await send();
      await expectSent("hello early");
    });

    await test.step("after the server has it, with a reload before trying again", async () => {
      await loseReply(() => context.setOffline(true));
      await failsOffline("hello late");
      await page.reload();
      await expect(field).toHaveValue("hello late");
      await send();
      await expectSent("hello late");
    });

    await test.step("only for a moment", async () => {
      await loseReply(async () => {});
      await field.fill("hello briefly");
      await send();
      await expectSent("hello briefly");
    });

    await test.step("when the server stored it but kept no reply to repeat", async () => {
      await loseReply(() => context.setOffline(true));
      await failsOffline("hello again");
      await page.reload();
      await next((route) =>
        route.fulfill({ status: 409, json: { code: "conflict", detail: "That was already received." } }),
      );
      await send();
      await expectSent("hello again");
    });

    await page.reload();
    await expectSent();
  });
}
