// The cases through the real loop and judge, with recorded sessions in place of an engine.
// After a change that is meant to alter a result, or what is sent to a sandbox, run scripts/record-cases.
import { deepEqual } from "node:assert/strict";
import { readFileSync } from "node:fs";
import { CASES } from "./support/cases.ts";
import { fileOf, resultsOf } from "./support/goldens.ts";
import { player } from "./support/recording.ts";

for (const spec of CASES) {
  Deno.test(`golden ${spec.name}`, async () => {
    const [recordings, golden] = ["recordings", "goldens"].map((kind) =>
      JSON.parse(readFileSync(fileOf(kind, spec), "utf8"))
    );
    deepEqual(await resultsOf(spec, (state) => player(recordings[state])), golden);
  });
}
