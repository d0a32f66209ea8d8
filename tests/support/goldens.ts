import { checkPaths } from "../../lib/check/run.ts";
import { planPaths } from "../../lib/check/plan_paths.ts";
import { exitCode } from "../../lib/judge/outcome.ts";
import { DEFAULT_OPTIONS } from "../../lib/machine/options.ts";
import { planJson } from "../../lib/report/plan_json.ts";
import { assertHolds, checkOut } from "./cases.ts";
import { ROOT } from "./kibble.ts";

export const OPTIONS = { ...DEFAULT_OPTIONS, network: "none" };

/** What differs from machine to machine, or is in the recording already. */
const LEFT_OUT = new Set(["seconds", "root", "image", "output", "kibble"]);

export function fileOf(kind, { name }) {
  return `${ROOT}/tests/fixtures/${kind}/${name}.json`;
}

/** Checks a case in each of its states, asserts that it holds, and gives its plan and its reports' checks. */
export async function resultsOf(spec, backendFor, options = OPTIONS) {
  const results = {};
  for (const state of spec.states) {
    const repo = checkOut(spec, state);
    if (!results.plan) results.plan = planJson((await planPaths([repo], OPTIONS)).plans, [], OPTIONS);
    const report = await checkPaths([repo], options, { backend: backendFor(state) });
    assertHolds(spec, state, repo, { code: exitCode(report, options), report });
    results[state] = report.checks;
  }
  return JSON.parse(JSON.stringify(results, (key, value) => LEFT_OUT.has(key) ? undefined : value));
}
