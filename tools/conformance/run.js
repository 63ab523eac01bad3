// Runs every server scenario of the MCP conformance suite against the Meno binary that the argument names.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer, request } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const suite = join(import.meta.dirname, "node_modules/@modelcontextprotocol/conformance/dist/index.js");

const applicable = [
  "server-initialize",
  "ping",
  "logging-set-level",
  "completion-complete",
  "tools-list",
  "resources-list",
  "prompts-list",
  "dns-rebinding-protection",
];

// Each of the rest must stop for its stated reason and no other. docs/mcp.md lists them too.
const inapplicable = [
  {
    reason: "calls a fixture tool",
    sign: /unknown tool "test_|'json_schema_2020_12_tool' not found/,
    scenarios: [
      "tools-call-simple-text",
      "tools-call-image",
      "tools-call-audio",
      "tools-call-embedded-resource",
      "tools-call-mixed-content",
      "tools-call-with-logging",
      "tools-call-error",
      "tools-call-with-progress",
      "tools-call-sampling",
      "tools-call-elicitation",
      "json-schema-2020-12",
      "elicitation-sep1034-defaults",
      "elicitation-sep1330-enums",
    ],
  },
  {
    reason: "gets a fixture prompt",
    sign: /unknown prompt "test_/,
    scenarios: [
      "prompts-get-simple",
      "prompts-get-with-args",
      "prompts-get-embedded-resource",
      "prompts-get-with-image",
    ],
  },
  {
    reason: "reads a fixture resource",
    sign: /Resource not found/,
    scenarios: ["resources-read-text", "resources-read-binary", "resources-templates-read"],
  },
  {
    reason: "needs subscriptions",
    sign: /method not found: "resources\/subscribe"/,
    scenarios: ["resources-subscribe", "resources-unsubscribe"],
  },
  {
    reason: "needs a session",
    sign: /^WARNING server-sse-[\w-]+-session:/,
    scenarios: ["server-sse-polling", "server-sse-multiple-streams"],
  },
];

function addressOf(meno) {
  return new Promise((found, failed) => {
    meno.stdout.on("data", (chunk) => found(/http:\/\/127\.0\.0\.1:\d+/.exec(chunk)[0]));
    meno.on("error", failed).on("exit", (code) => failed(new Error(`meno ended with code ${code}`)));
  });
}

/** The suite sends no token. This adds one, and passes every other header on, Host and Origin among them. */
async function startProxy(site, token) {
  const proxy = createServer((incoming, outgoing) => {
    const headers = { ...incoming.headers, authorization: `Bearer ${token}` };
    const onward = request(site, { path: incoming.url, method: incoming.method, headers }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    );
    outgoing.on("close", () => onward.destroy()); // the suite hangs up on some requests
    incoming.pipe(onward.on("error", () => outgoing.destroy()));
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  return proxy.unref();
}

/** Gives the checks that each scenario made. */
async function runSuite(url, folder) {
  const flags = ["server", "--suite", "all", "--url", url, "--output-dir", folder];
  // Its exit status counts the scenarios that do not apply.
  await once(spawn(process.execPath, [suite, ...flags], { stdio: "ignore", timeout: 300_000 }), "exit");
  return new Map(
    readdirSync(folder).map((name) => [
      /^server-(.+)-\d{4}-\d\d-\d\dT/.exec(name)[1],
      JSON.parse(readFileSync(join(folder, name, "checks.json"), "utf8")),
    ]),
  );
}

function judge(scenario, checks = []) {
  const faults = checks
    .filter(({ status }) => status !== "SUCCESS" && status !== "INFO")
    .map(({ status, id, errorMessage = "" }) => `${status} ${id}: ${errorMessage}`);
  const excuse = inapplicable.find(({ scenarios }) => scenarios.includes(scenario));
  if (excuse) {
    if (faults.length > 0 && faults.every((fault) => excuse.sign.test(fault))) return ["n/a", excuse.reason];
    return ["FAIL", `it is listed as one that ${excuse.reason}, but gave: ${faults.join("; ") || "no fault"}`];
  }
  if (!applicable.includes(scenario)) return ["FAIL", "it is unknown: say in run.js whether it applies"];
  if (faults.length > 0) return ["FAIL", faults.join("; ")];
  return checks.some(({ status }) => status === "SUCCESS") ? ["pass", ""] : ["FAIL", "it checked nothing"];
}

function report(results) {
  const listing = execFileSync(process.execPath, [suite, "list", "--server"], { encoding: "utf8" });
  const offered = [...listing.matchAll(/^ +- (\S+)/gm)].map(([, name]) => name);
  const excused = inapplicable.flatMap(({ scenarios }) => scenarios);
  const counts = { pass: 0, "n/a": 0, FAIL: 0 };
  for (const scenario of new Set([...applicable, ...excused, ...offered, ...results.keys()])) {
    const [outcome, note] = judge(scenario, results.get(scenario));
    counts[outcome]++;
    console.log(`${outcome.padEnd(5)} ${scenario.padEnd(32)} ${note}`.trimEnd());
  }
  console.log(`${counts.pass} passed, ${counts.FAIL} failed, ${counts["n/a"]} do not apply`);
  return counts.FAIL === 0;
}

const folder = mkdtempSync(join(tmpdir(), "meno-conformance-"));
const meno = spawn(resolve(process.argv[2]), {
  cwd: folder,
  env: { MENO_DATA: folder, MENO_ADDR: "127.0.0.1:0", MENO_LOG_LEVEL: "error" },
  stdio: ["ignore", "pipe", "inherit"],
});
process.on("exit", () => meno.kill()); // even after an uncaught error
try {
  const site = await addressOf(meno);
  const { token } = await (await fetch(`${site}/api/v1/auth/guest`, { method: "POST" })).json();
  const proxy = await startProxy(site, token);
  const results = await runSuite(`http://127.0.0.1:${proxy.address().port}/mcp`, join(folder, "results"));
  process.exitCode = report(results) ? 0 : 1;
} finally {
  if (meno.kill()) await once(meno, "exit");
  rmSync(folder, { recursive: true });
}
