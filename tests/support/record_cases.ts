import { readFileSync, writeFileSync } from "node:fs";
import { CASES } from "./cases.ts";
import { fileOf, OPTIONS, resultsOf } from "./goldens.ts";
import { player, recorder } from "./recording.ts";

const images = Object.fromEntries(
  Object.entries(Deno.env.toObject()).flatMap(([name, image]) =>
    name.startsWith("KIBBLE_IMAGE_") ? [[name.replace("KIBBLE_IMAGE_", "").toLowerCase(), image]] : []
  ),
);

function save(kind, spec, value) {
  writeFileSync(fileOf(kind, spec), `${JSON.stringify(value, null, 1)}\n`);
}

async function saveGolden(spec) {
  const recordings = JSON.parse(readFileSync(fileOf("recordings", spec), "utf8"));
  save("goldens", spec, await resultsOf(spec, (state) => player(recordings[state])));
}

async function record(spec) {
  const recorders = new Map(spec.states.map((state) => [state, recorder()]));
  const options = { ...OPTIONS, runtime: "docker", pull: "never", images };
  await resultsOf(spec, (state) => recorders.get(state).backend, options);
  save("recordings", spec, Object.fromEntries([...recorders].map(([state, one]) => [state, one.recording()])));
}

for (const spec of CASES) {
  if (Deno.args.length > 0 && !Deno.args.includes(spec.name)) continue;
  try {
    if (Deno.args.length > 0) await record(spec);
    await saveGolden(spec);
  } catch (error) {
    console.error(`${spec.name}: ${error.message}`);
    Deno.exitCode = 1;
  }
}
