import assert from "node:assert/strict";
import { SYSTEM_ENV } from "./local/folders.ts";
import { openRuntime } from "./mod.ts";
import { findProgram, outputOf } from "./program.ts";
import { envIn, open, scratchFolder, variable } from "./testing/helpers.ts";

Deno.test("auto takes the engine that the environment names, and no other when that is down", async () => {
  await using folder = await scratchFolder();
  const env = envIn(folder.path, { DOCKER_HOST: variable("DOCKER_HOST") });
  await using runtime = await open({ choice: "auto", env });
  assert.equal(runtime.name, "docker");
  await assert.rejects(
    openRuntime({ choice: "auto", allowFallback: true, env: { ...env, CONTAINER_HOST: `unix://${folder.path}/none` } }),
    /RuntimeError: Cannot reach Podman at .*does not exist; start it, or correct CONTAINER_HOST$/,
  );
});

Deno.test("with no engine, auto falls back to bubblewrap without a network, if it may", async () => {
  await using folder = await scratchFolder();
  const bwrap = findProgram("bwrap", SYSTEM_ENV);
  await Deno.symlink(bwrap, `${folder.path}/bwrap`);
  const script = `import { openRuntime, surveyRuntimes } from "${import.meta.resolve("./mod.ts")}";
    const env = ${JSON.stringify(envIn(folder.path, { PATH: folder.path }))};
    const runtime = await openRuntime({ choice: "auto", allowFallback: true, env });
    const from = await runtime.ensureImage({});
    const online = await runtime.start({ from, command: ["bash"], network: true }).catch(String);
    await runtime.close();
    const strict = await openRuntime({ choice: "auto", allowFallback: false, env }).catch(String);
    console.log(JSON.stringify({ runtime, online, strict, survey: await surveyRuntimes(env) }));`;
  // An empty /run hides the machine's own engines.
  const hidden = [bwrap, "--dev-bind", "/", "/", "--tmpfs", "/run", Deno.execPath(), "eval", script];
  const printed = await outputOf(hidden, Deno.env.toObject(), { cwd: import.meta.dirname });
  const { runtime, online, strict, survey } = JSON.parse(printed);
  assert.deepEqual([runtime.name, runtime.guarantees.network, runtime.guarantees.clean], [
    "bubblewrap",
    "never",
    false,
  ]);
  assert.match(online, /pass --runtime bubblewrap/);
  assert.match(strict, /No container engine answers.*\n.*Podman.*\n.*Docker.*\n.*nerdctl/);
  assert.deepEqual(survey.filter(({ chosen }) => chosen).map(({ name }) => name), ["bubblewrap"]);
  assert.match(survey[1].remedy, /set DOCKER_HOST/);
});
