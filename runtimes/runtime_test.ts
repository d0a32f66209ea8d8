import assert from "node:assert/strict";
import { createServer } from "node:net";
import { Client } from "./engine/client.ts";
import { dialer } from "./engine/dial.ts";
import { subfolders } from "./local/folders.ts";
import { engineTarget, envIn, imageOf, open, say, scratchFolder, start, variable } from "./testing/helpers.ts";
import { forward } from "./testing/proxy.ts";
import { pullSuite, startRegistry } from "./testing/registry.ts";
import { runtimeSuite } from "./testing/suite.ts";

const ENGINES = { docker: "DOCKER_HOST", podman: "CONTAINER_HOST" };
const clientOf = async (engine) => Client.connect(await dialer({ engine, address: variable(ENGINES[engine]) }, {}));

for (const engine of Object.keys(ENGINES)) {
  Deno.test(engine, async (t) => {
    await using folder = await scratchFolder();
    // Other tests use the engine at the same time. The proxy hears which runs are this test's.
    const socket = `${folder.path}/engine.sock`;
    using proxy = forward(createServer({ allowHalfOpen: true }).listen(socket), variable(ENGINES[engine]));
    const client = await clientOf(engine);
    await runtimeSuite(t, engineTarget(engine, folder.path, `unix://${socket}`), async () => {
      const containers = await client.call("GET", "/containers/json", { query: { all: "1" } });
      const images = await client.call("GET", "/images/json");
      const held = JSON.stringify([containers.map(({ Labels }) => Labels), images.map(({ RepoTags }) => RepoTags)]);
      return proxy.heard().match(/(?<="kibble.run":")[^"]+/g).filter((runId) => held.includes(runId)).join();
    });
  });

  Deno.test(`${engine}: a sandbox with a network has an interface, and no mounts or logs`, async () => {
    await using folder = await scratchFolder();
    const target = engineTarget(engine, folder.path);
    await using runtime = await open(target);
    const sandbox = await start(runtime, await imageOf(runtime, target.image), { network: true });
    assert.match(await say(sandbox, "cat /proc/net/dev"), /eth0|tap0/);
    const id = await say(sandbox, "echo $HOSTNAME");
    const { Mounts, HostConfig } = await (await clientOf(engine)).call("GET", `/containers/${id}/json`);
    assert.deepEqual([Mounts, HostConfig.LogConfig.Type], [[], "none"]);
  });
}

Deno.test("docker: pulls", async (t) => {
  await using folder = await scratchFolder();
  await using registry = await startRegistry(folder.path);
  await pullSuite(t, engineTarget("docker", folder.path), registry.repository);
  const client = await clientOf("docker");
  for (const tag of ["root", "brewer"]) await client.call("DELETE", `/images/${registry.repository}:${tag}`);
});

for (const choice of ["bubblewrap", "host"]) {
  Deno.test(choice, async (t) => {
    await using folder = await scratchFolder();
    const target = { choice, env: envIn(folder.path), image: "any" };
    await runtimeSuite(t, target, async () => (await subfolders(folder.path)).join());
  });
}

Deno.test("host: refuses to pretend that it has no network", async () => {
  await using folder = await scratchFolder();
  await using runtime = await open({ choice: "host", env: envIn(folder.path) });
  await assert.rejects(start(runtime, await imageOf(runtime, "any"), { network: false }), /cannot cut the network/);
});
