// @ts-check
// Times one answer checker on pairs of LaTeX, from text to verdict.
// Usage: node check.js kas|compute-engine < job.json > results.json
// The method is that of timeChecks in ../checkers.go.

import { readFileSync } from "node:fs";

/** @typedef {"same" | "different" | "unread"} Verdict */
/** @typedef {(a: string, b: string) => Verdict} Check */
/** @typedef {{ pairs: { a: string, b: string }[], warmUps: number, rounds: number }} Job */
/** @typedef {{ verdict: Verdict, nanoseconds: number[] }} Result */

/** @type {Record<string, () => Promise<Check>>} */
const checkers = {
  async kas() {
    const { parse, compare } = await import("@khanacademy/kas");
    return (a, b) => {
      const [x, y] = [parse(a), parse(b)];
      if (!x.parsed || !y.parsed) return "unread";
      return compare(x.expr, y.expr).equal ? "same" : "different";
    };
  },

  async "compute-engine"() {
    const { ComputeEngine } = await import("@cortex-js/compute-engine");
    const engine = new ComputeEngine();
    return (a, b) => {
      const [x, y] = [engine.parse(a), engine.parse(b)];
      if (!x?.isValid || !y?.isValid) return "unread";
      // It gives undefined, not false, for expressions that disagree at its sample points.
      return x.isIdenticallyEqual(y) ? "same" : "different";
    };
  },
};

/**
 * @param {Check} check
 * @param {string} a
 * @param {string} b
 * @returns {Verdict}
 */
function verdictOf(check, a, b) {
  try {
    return check(a, b);
  } catch {
    return "unread";
  }
}

/**
 * @param {Check} check
 * @param {Job} job
 * @returns {Result[]}
 */
function timeChecks(check, { pairs, warmUps, rounds }) {
  /** @type {Result[]} */
  const results = pairs.map(() => ({ verdict: "unread", nanoseconds: [] }));
  for (let round = -warmUps; round < rounds; round++) {
    for (const [i, { a, b }] of pairs.entries()) {
      const start = process.hrtime.bigint();
      results[i].verdict = verdictOf(check, a, b);
      const took = process.hrtime.bigint() - start;
      if (round >= 0) results[i].nanoseconds.push(Number(took));
    }
  }
  return results;
}

const load = checkers[process.argv[2]];
if (!load) throw new Error(`choose a checker from ${Object.keys(checkers).join(", ")}`);
/** @type {Job} */
const job = JSON.parse(readFileSync(0, "utf8"));
process.stdout.write(JSON.stringify(timeChecks(await load(), job)));
