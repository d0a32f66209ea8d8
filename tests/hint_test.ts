import { deepEqual, doesNotMatch, equal, match } from "node:assert/strict";
import { serveModel, VENDORS } from "../lib/advisor/testing.ts";
import { runKibble } from "./support/kibble.ts";
import { makeRepo } from "./support/repo.ts";

const README = '# tool\n\n```sh\ntail -f app.log\n```\n\n## Then\n\n```sh\nsh ./leak "$QUIET"\n```\n';
const LEAK = `echo "broke with $1 and ghp_${"Pl4nt".repeat(7)}" >&2; exit 4\n`;

function check(flags, model) {
  const env = Object.assign({ QUIET: "hush hush" }, ...VENDORS.map((vendor) => vendor.env(model.origin)));
  const repo = makeRepo({ "README.md": README, "leak": LEAK });
  return runKibble([...flags, "--json", "--network", "none", "--env", "QUIET", repo], { env });
}
const hintsIn = (report) => report.checks.flatMap(({ findings }) => findings).map(({ status, hint }) => [status, hint]);

Deno.test("a plain run asks no model, though every key is set and a line fails", async () => {
  await using model = serveModel(() => VENDORS[0].answer("Unasked."));
  const { code, report } = await check([], model);
  deepEqual([code, hintsIn(report), model.received], [1, [["FAIL", undefined]], []]);
});

Deno.test("--hint adds a line to the failure, and a planted token never leaves", async () => {
  await using model = serveModel(() => VENDORS[0].answer("The script always exits 4."));
  const { code, report } = await check(["--hint"], model);
  deepEqual([code, hintsIn(report)], [1, [["FAIL", "The script always exits 4."]]]);
  equal(model.received.length, 1);
  match(model.received[0].material, /broke with \*\*\* and \*\*\*/);
  doesNotMatch(JSON.stringify(model.received), /hush|Pl4nt/);
});
