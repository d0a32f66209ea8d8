/** What no real engine here can be made to do on demand, from a server that speaks as Docker's documentation says. */
import assert from "node:assert/strict";
import { envIn, open, scratchFolder, start } from "../testing/helpers.ts";

async function fakeEngine({ version = "1.55", info = {}, pulls = [], lostListings = 0 }) {
  const stack = new AsyncDisposableStack();
  const { path } = stack.use(await scratchFolder());
  const paths = [];
  let pulled = false;
  stack.use(Deno.serve({ path: `${path}/sock`, onListen() {} }, ({ url }) => {
    const { pathname } = new URL(url);
    paths.push(pathname);
    if (pathname === "/_ping") return new Response("OK", { headers: { "Api-Version": version } });
    if (pathname.endsWith("/info")) {
      return Response.json({ OSType: "linux", MemoryLimit: true, PidsLimit: true, ...info });
    }
    if (pathname.endsWith("/containers/create")) {
      return Response.json({ message: "no space left on device" }, { status: 500 });
    }
    if (url.includes("kibble-kept") && lostListings-- > 0) {
      return Response.json({ message: "image not known" }, { status: 500 });
    }
    if (pathname.endsWith("/tool/json")) return Response.json({ Id: "id" }, { status: pulled ? 200 : 404 });
    if (!pathname.endsWith("/images/create")) return Response.json([]);
    const message = pulls.shift();
    pulled = !message;
    return new Response(`{"status":"Pulling"}\r\n${JSON.stringify(message ? { errorDetail: { message } } : {})}\r\n`);
  }));
  const runtime = stack.use(await open({ choice: "docker", env: envIn(path, { DOCKER_HOST: `unix://${path}/sock` }) }));
  const pull = () => runtime.ensureImage({ name: "tool", pull: "missing", useCredentials: true });
  return { runtime, paths, pull, [Symbol.asyncDispose]: () => stack.disposeAsync() };
}

for (const [version, prefix] of [["1.41", "/v1.41"], ["1.55", "/v1.44"]]) {
  Deno.test(`an engine of API ${version} is spoken to as ${prefix}`, async () => {
    await using engine = await fakeEngine({ version });
    assert.deepEqual(engine.paths.slice(0, 2), ["/_ping", `${prefix}/info`]);
  });
}

Deno.test("a pull that fails inside a 200 is an error, and is not repeated", async () => {
  await using engine = await fakeEngine({ pulls: ["write /layer: no space left on device"] });
  await assert.rejects(engine.pull(), /RuntimeError: Cannot pull tool: .*free some disk space/);
});

Deno.test("a pull that fails for a moment is tried again", async () => {
  await using engine = await fakeEngine({ pulls: ["unexpected EOF"] });
  assert.deepEqual(await engine.pull(), { id: "id", name: "tool" });
});

Deno.test("a listing that an image's removal spoils is asked for again, but not for ever", async () => {
  await using engine = await fakeEngine({ lostListings: 6 });
  await assert.rejects(engine.runtime.keptSnapshots(), /image not known/);
  assert.deepEqual(await engine.runtime.keptSnapshots(), []);
});

Deno.test("a full disk and a limit that is not enforced are both said", async () => {
  await using engine = await fakeEngine({ info: { MemoryLimit: false } });
  assert.match((await engine.runtime.guarantees.unenforced).join("\n"), /^Docker cannot limit a container's memory.*$/);
  await assert.rejects(start(engine.runtime, { id: "id", name: "tool" }), /free some disk space/);
});

Deno.test("Podman is asked for every limit until it has said which it can enforce", async () => {
  await using folder = await scratchFolder();
  const asked = [];
  const refused = Promise.withResolvers();
  await using _engine = Deno.serve({ path: `${folder.path}/sock`, onListen() {} }, async (request) => {
    if (request.url.endsWith("/libpod/info")) {
      await refused.promise;
      return Response.json({
        host: { cgroupVersion: "v2", cgroupControllers: ["pids"], security: { rootless: true } },
      });
    }
    if (!request.url.endsWith("/containers/create")) {
      return Response.json([], { headers: { "Api-Version": "1.41", "Libpod-Api-Version": "5.0.0" } });
    }
    const { Memory, PidsLimit } = (await request.json()).HostConfig;
    asked.push([Memory, PidsLimit]);
    refused.resolve();
    return Response.json({ message: Memory ? "no memory controller" : "no such image" }, { status: 500 });
  });
  const env = envIn(folder.path, { CONTAINER_HOST: `unix://${folder.path}/sock` });
  await using runtime = await open({ choice: "podman", env });
  await assert.rejects(start(runtime, { id: "id", name: "tool" }), /no such image/);
  assert.deepEqual(asked, [[4 * 1024 ** 3, 1024], [undefined, 1024]]);
  assert.match((await runtime.guarantees.unenforced).join("\n"), /^Podman cannot limit a container's memory.*$/);
});

Deno.test("rootless Podman without systemd enforces none of the limits that it lists", async () => {
  await using folder = await scratchFolder();
  const host = {
    cgroupVersion: "v2",
    cgroupManager: "cgroupfs",
    cgroupControllers: ["memory", "pids"],
    security: { rootless: true },
  };
  await using _engine = Deno.serve(
    { path: `${folder.path}/sock`, onListen() {} },
    ({ url }) =>
      Response.json(url.endsWith("/libpod/info") ? { host } : [], {
        headers: { "Api-Version": "1.41", "Libpod-Api-Version": "5.0.0" },
      }),
  );
  const env = envIn(folder.path, { CONTAINER_HOST: `unix://${folder.path}/sock` });
  await using runtime = await open({ choice: "podman", env });
  assert.match((await runtime.guarantees.unenforced).join("\n"), /memory.*\n.*processes/);
});
