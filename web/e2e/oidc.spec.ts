import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import Provider from "oidc-provider";
import { Learner } from "./harness/learner.ts";
import { becomeOwner } from "./harness/school.ts";
import { expect, test } from "./harness/test.ts";

/** A real OpenID Connect provider, on another site than Meno. Its own pages take any name and password. */
async function startProvider(meno: string) {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const issuer = `http://localhost:${(server.address() as AddressInfo).port}`;
  const provider = new Provider(issuer, {
    clients: [{ client_id: "meno", client_secret: "hunter2", redirect_uris: [`${meno}/auth/oidc/callback`] }],
    pkce: { required: () => true },
    claims: { email: ["email", "email_verified"], profile: ["name"] },
    findAccount: (_: unknown, sub: string) => ({
      accountId: sub,
      claims: () => ({ sub, name: "Robin Reed", email: `${sub}@example.org`, email_verified: true }),
    }),
  });
  server.on("request", provider.callback());
  return { issuer, stop: () => server.close().closeAllConnections() };
}

test("a guest signs in through a real provider, and keeps their work", async ({ page, meno }) => {
  const provider = await startProvider(meno.url);
  await meno.restart({
    MENO_PUBLIC_URL: meno.url,
    MENO_OIDC_ISSUER: provider.issuer,
    MENO_OIDC_CLIENT_ID: "meno",
    MENO_OIDC_CLIENT_SECRET: "hunter2",
    MENO_OIDC_NAME: "Oak School",
  });
  // The provider's pages ask for a font from the internet.
  await page.route(/^https:/, (route) => route.abort());
  const learner = new Learner(page);
  await learner.start("Solve 3x = 12");

  await page.goto(meno.ownerLink());
  await learner.button("Continue with Oak School").click();
  await learner.link("[ Cancel ]").click();
  await learner.link("Back to the invitation").click();
  await expect(learner.heading("Become this Meno’s owner")).toBeVisible();

  await learner.link("Sign in").click();
  await learner.button("Continue with Oak School").click();
  await learner.link("[ Cancel ]").click();
  await learner.sees("The sign-in was cancelled");
  await learner.link("Back to signing in").click();
  await learner.button("Continue with Oak School").click();
  await page.locator("[name=login]").fill("robin");
  await page.locator("[name=password]").fill("anything");
  await learner.button("Sign-in").click();
  await learner.button("Continue").click();
  await learner.link("Robin Reed").click();
  await learner.sees("robin@example.org");
  await learner.sees("You can sign in with Oak School.");

  await learner.button("Sign out").click();
  await learner.button("Continue with Oak School").click();
  await expect(learner.link("Robin Reed")).toBeVisible();
  await learner.link("Past problems").click();
  await expect(page.getByRole("listitem")).toHaveCount(1);
  provider.stop();
});

test("a second code by text needs no retyping of the number", async ({ learner, page, meno }) => {
  const codes: string[] = [];
  const texts = createServer(async (request, response) => {
    codes.push(JSON.parse(Buffer.concat(await request.toArray()).toString()).code);
    response.end();
  }).listen(0, "127.0.0.1");
  await once(texts, "listening");
  await meno.restart({ MENO_SMS_WEBHOOK_URL: `http://127.0.0.1:${(texts.address() as AddressInfo).port}` });

  await page.goto("/sign-in");
  await learner.button("Continue with a phone").click();
  await learner.submit("Send the code", { "Phone number": "+44 7700 900123" });
  await expect(learner.input("The six digits")).toBeFocused();
  await expect(learner.button("Cancel")).toBeVisible();
  await learner.button("Send another").click();
  await expect(learner.input("Phone number")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect.poll(() => codes.length).toBe(2);
  await learner.submit("Continue", { "The six digits": codes[1] ?? "", "Your name": "Sam" });
  await expect(learner.link("Sam")).toBeVisible();
  texts.close();
});

test("a mailed link that is too old leads to a new one", async ({ learner, page, meno }) => {
  await becomeOwner(learner, meno.ownerLink());
  await page.goto("/verify#old");
  await expect(learner.button("Send the link again")).toBeVisible();
  await page.goto("/reset#old");
  await learner.link("Ask for a new link").click();
  await expect(learner.heading("Get back in")).toBeVisible();
});
