// Each case as it stands, through the command line on a real engine. goldens_test.ts also checks it once fixed.
import { assertHolds, CASES, checkOut } from "./support/cases.ts";
import { runKibble } from "./support/kibble.ts";

const ENGINES = ["podman", "docker"];

for (const [index, spec] of CASES.entries()) {
  const engine = ENGINES[index % ENGINES.length];
  Deno.test(`case ${spec.name}, on ${engine}`, async () => {
    const [state] = spec.states;
    const repo = checkOut(spec, state);
    assertHolds(spec, state, repo, await runKibble(["--json", "--runtime", engine, "--network", "none", repo]));
  });
}
