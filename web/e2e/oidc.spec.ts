import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import Provider from "oidc-provider";
import { Learner } from "./harness/learner.ts";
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

  await learner.button("Sign out").click();
  await learner.button("Continue with Oak School").click();
  await expect(learner.link("Robin Reed")).toBeVisible();
  await learner.link("Past problems").click();
  await expect(page.getByRole("listitem")).toHaveCount(1);
  provider.stop();
});
