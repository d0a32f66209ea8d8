import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { scratchFolder, writeProgram } from "../testing/helpers.ts";
import { socketPath } from "./dial.ts";
import { dockerEndpoints, podmanEndpoints } from "./discover.ts";

const addresses = async (found) => (await found).map(({ address }) => address);

Deno.test("Docker: DOCKER_HOST, then a context, then the usual places", async () => {
  await using folder = await scratchFolder();
  const HOME = folder.path;
  const usual = await addresses(dockerEndpoints({ HOME }, { os: "darwin" }));
  for (const path of [".colima/default", ".docker/run"]) assert(usual.includes(`unix://${HOME}/${path}/docker.sock`));
  const [pipe] = await addresses(dockerEndpoints({ HOME }, { os: "windows" }));
  assert.equal(socketPath(pipe), String.raw`\\.\pipe\docker_engine`);

  for (const name of ["current", "named"]) {
    const meta = `${HOME}/.docker/contexts/meta/${createHash("sha256").update(name).digest("hex")}`;
    await Deno.mkdir(meta, { recursive: true });
    await Deno.writeTextFile(
      `${meta}/meta.json`,
      JSON.stringify({ Endpoints: { docker: { Host: `unix:///${name}` } } }),
    );
  }
  await Deno.writeTextFile(`${HOME}/.docker/config.json`, '{"currentContext": "current"}');
  assert.deepEqual(await addresses(dockerEndpoints({ HOME })), ["unix:///current"]);
  assert.deepEqual(await addresses(dockerEndpoints({ HOME, DOCKER_CONTEXT: "named" })), ["unix:///named"]);
  assert.deepEqual(await addresses(dockerEndpoints({ HOME, DOCKER_CONTEXT: "named", DOCKER_HOST: "unix:///a" })), [
    "unix:///a",
  ]);
  await assert.rejects(dockerEndpoints({ HOME, DOCKER_CONTEXT: "absent" }), /docker context ls/);
});

Deno.test("Podman: its user's socket on Linux, and elsewhere its machine, then its connection", async () => {
  await using folder = await scratchFolder();
  writeProgram(
    `${folder.path}/podman`,
    `if [ "$1" = machine ]; then echo '[{"ConnectionInfo":{"PodmanSocket":{"Path":"/machine"},"PodmanPipe":null}}]'
    else echo '[{"Name":"a","URI":"ssh://a","Default":true},{"Name":"b","URI":"ssh://b","Default":false}]'; fi`,
  );
  const find = (env, os) => addresses(podmanEndpoints({ PATH: folder.path, ...env }, { os, uid: 5 }));
  assert.deepEqual(await find({}, "linux"), ["unix:///run/user/5/podman/podman.sock"]);
  assert.deepEqual(await find({}, "darwin"), ["unix:///machine", "ssh://a"]);
  assert.deepEqual(await find({ CONTAINER_CONNECTION: "b" }, "linux"), ["ssh://b"]);
});
