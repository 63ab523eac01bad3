import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import type { Learner } from "./harness/learner.ts";
import { expect, test } from "./harness/test.ts";

type Configurations = {
  http: { url: string; headers: Record<string, string> };
  stdio: { command: string; args: string[]; env: Record<string, string> };
};

/** Makes a token as docs/mcp.md tells a newcomer to, and reads the configurations that it shows. */
async function makeToken(learner: Learner, untick?: RegExp): Promise<Configurations> {
  const dialog = learner.page.getByRole("dialog");
  await learner.page.goto("/connect");
  await learner.button("Make an access token").click();
  if (untick) await dialog.getByRole("checkbox", { name: untick }).uncheck();
  await learner.audit();
  await learner.submit("Make the token", { "What it is for": "Desk assistant" });

  const shown = learner.input("Paste this into its MCP settings");
  const read = async (label: string) => {
    await dialog.getByRole("combobox").selectOption({ label });
    return JSON.parse(await shown.inputValue()).mcpServers.meno;
  };
  await expect(shown).toBeFocused();
  const http = await read("A client that takes an address");
  const stdio = await read("A client that runs a command");
  await learner.audit();
  await learner.button("Done").click();
  return { http, stdio };
}

const overHTTP = ({ http }: Configurations) =>
  new StreamableHTTPClientTransport(new URL(http.url), {
    requestInit: { headers: http.headers },
  }) as Transport;

const overStdio = ({ stdio }: Configurations, cwd: string) =>
  new StdioClientTransport({
    ...stdio,
    env: { ...stdio.env, PATH: process.env.E2E_BINARIES ?? "" },
    cwd,
    stderr: "ignore",
  });

const transports: Record<string, (shown: Configurations, folder: string) => Transport> = {
  "Streamable HTTP": overHTTP,
  "stdio to a running server": overStdio,
  "stdio on the local data": ({ http, stdio }, folder) =>
    overStdio({ http, stdio: { ...stdio, args: ["mcp"], env: { ...stdio.env, MENO_DATA: folder } } }, folder),
};

/** The official SDK, as an outside client. */
class Assistant extends Client {
  constructor() {
    super({ name: "assistant", version: "1" });
  }

  /** Once it has listed the tools, the SDK holds each result to its tool's output schema. */
  async join(transport: Transport) {
    await this.connect(transport);
    return (await this.listTools()).tools.map(({ name }) => name);
  }

  async use(name: string, given: Record<string, unknown>) {
    const result = await this.callTool({ name, arguments: given });
    expect(result.isError, JSON.stringify(result.content)).toBeFalsy();
    return result.structuredContent as Record<string, string>;
  }
}

const notes = `# Comets

A **comet** is a lump of ice and dust. Its tail points away from the Sun because sunlight pushes it.
Halley's comet comes back every 76 years.`;

const questions = [
  { question: "What is a comet made of?", answer: "Ice and dust", wrong_options: ["Iron", "Wood"] },
  { question: "What is 76 * 2?", answer: "152" },
  { question: "Why does its tail point away from the Sun?", answer: "Sunlight pushes the dust outwards" },
];

async function runLesson(assistant: Assistant) {
  const file = { name: "comets.md", text: notes };
  const { id: doc_id } = await assistant.use("upload_document", { file });
  await expect.poll(() => assistant.use("document_exists", { doc_id })).toMatchObject({ status: "ready" });
  const { topic } = await assistant.use("get_document_topic", { doc_id });
  const { text } = await assistant.use("get_document_text", { doc_id });
  expect(text).toContain("76 years");
  expect(await assistant.use("search_document", { doc_id, query: "tail" })).toMatchObject({
    passages: [{ document: doc_id }],
  });

  const { session_id } = await assistant.use("create_session", { topic, doc_id });
  const prompt = await assistant.getPrompt({ name: "teach_learn", arguments: { topic: String(topic) } });
  expect(JSON.stringify(prompt.messages)).toContain("Comets");
  await assistant.use("set_explanation", { session_id, explanation: "A **comet** is a dirty snowball." });
  await assistant.use("store_quiz", { session_id, questions });

  // Each is claimed to be right, which counts only for prose.
  for (const [index, answer] of ["Ice and dust", "142", "The light shoves it."].entries()) {
    await assistant.use("save_answer", { session_id, number: index + 1, answer, correct: true });
  }
  expect(await assistant.use("get_quiz_and_answers", { session_id })).toMatchObject({
    questions: [
      { learner_answer: { mark: "right", judge: "code" } },
      { learner_answer: { mark: "wrong", judge: "code" } },
      { learner_answer: { mark: "right", judge: "assistant" } },
    ],
  });
  await assistant.use("save_evaluation", { session_id, evaluation: "Go over doubling." });
  const { contents } = await assistant.readResource({ uri: `session://${session_id}` });
  expect(JSON.stringify(contents)).toContain("Go over doubling.");
}

async function solveProblem(assistant: Assistant) {
  const { id } = await assistant.use("create_problem", { text: "Solve 2x + 5 = 13" });
  for (const [text, verdict, status] of [
    ["2x = 18", "wrong", "open"],
    ["2x = 8", "valid", "open"],
    ["x = 4", "correct", "solved"],
  ]) {
    expect(await assistant.use("take_turn", { id, text })).toMatchObject({ verdict, status });
  }
}

async function seeTheWork(learner: Learner) {
  await learner.page.goto("/problems");
  await learner.link(/Solved/).click();
  await expect(learner.lines).toHaveCount(3);

  await learner.page.goto("/study/lessons");
  await learner.link("Comets").click();
  await learner.sees(/is a dirty snowball/);
  await learner.link("Take the quiz").click();
  await expect(learner.page.getByRole("article")).toContainText(/2 out of 3.*Go over doubling/);
}

for (const [name, transport] of Object.entries(transports)) {
  test(`the official SDK runs a lesson and a problem over ${name}`, async ({ learner, meno, page }) => {
    const shown = await makeToken(learner);
    await learner.sees(/never used/);
    const assistant = new Assistant();
    try {
      await assistant.join(transport(shown, meno.folder));
      await runLesson(assistant);
      await solveProblem(assistant);
      await seeTheWork(learner);

      await page.goto("/profile");
      await learner.sees(/last used/);
      await learner.button("Revoke Desk assistant").click();
      await learner.button("Revoke").click();
      await expect(page.getByText("Desk assistant")).toHaveCount(0);
      await expect(assistant.use("list_problems", {})).rejects.toThrow(/Send a valid token/);
    } finally {
      await assistant.close();
    }
    await expect(new Assistant().join(transport(shown, meno.folder))).rejects.toThrow(
      /Send a valid token|Connection closed/,
    );
  });
}

test("a token is made on a phone, shown once, and held to what was ticked", async ({ learner, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.emulateMedia({ colorScheme: "dark" });
  const shown = await makeToken(learner, /^Study/);
  await expect(learner.button("Make an access token")).toBeFocused();
  await learner.sees(/^solve, memory ·/);
  await learner.audit();
  await learner.button("Make an access token").click();
  await expect(learner.input("What it is for")).toBeVisible();
  expect(await page.content()).not.toContain(shown.stdio.env.MENO_TOKEN);

  const assistant = new Assistant();
  const tools = await assistant.join(overHTTP(shown));
  expect(tools).toContain("take_turn");
  expect(tools).not.toContain("create_session");
  await expect(assistant.use("create_session", { topic: "Comets" })).rejects.toThrow(/lacks the scope/);
  await assistant.close();
});

test("a first-time visitor who is sent to the profile finds the way to a token", async ({
  learner,
  page,
}) => {
  await page.goto("/profile");
  await learner.link("Connect an assistant as a guest").click();
  await expect(learner.button("Make an access token")).toBeVisible();
  await expect(learner.link("sign in first")).toHaveAttribute("href", "/sign-in?next=/connect");
});
