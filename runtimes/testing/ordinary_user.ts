/** Run by ordinary_user_test.ts, without root, in a HOME that is signed in to a registry. */
import assert from "node:assert/strict";
import { subfolders } from "../local/folders.ts";
import { outputOf } from "../program.ts";
import { envIn, eventually, imageOf, isRunning, open, say, start, variable } from "./helpers.ts";
import { pullSuite } from "./registry.ts";
import { runtimeSuite } from "./suite.ts";

const home = variable("HOME");
const repository = variable("REPOSITORY");
const folders = async () => (await subfolders(home)).join();

/** Hands out tokens as Docker Hub does, and holds no images. */
function publicRegistry() {
  const logins = new Set<string | null>();
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url, headers }) => {
    const { origin, pathname } = new URL(url);
    const challenge = { "WWW-Authenticate": `Bearer realm="${origin}/token"` };
    if (pathname !== "/token") return new Response(null, { status: 401, headers: challenge });
    logins.add(headers.get("Authorization"));
    return Response.json({ token: "token" });
  });
  return { host: `127.0.0.1:${server.addr.port}`, logins, [Symbol.asyncDispose]: () => server.shutdown() };
}

Deno.test("rootless Podman, found by auto and given a private service", async (t) => {
  await using hub = publicRegistry();
  const plainHttp = [repository, hub.host].map((location) => `[[registry]]\nlocation = "${location}"\ninsecure = true`);
  const settings = {
    "registries.conf": plainHttp.join("\n"),
    "storage.conf": '[storage]\ndriver = "overlay"',
    "containers.conf": '[engine]\nruntime = "runc"\ncgroup_manager = "cgroupfs"\nevents_logger = "file"',
  };
  for (const path of [".config/containers", "run"]) await Deno.mkdir(`${home}/${path}`, { recursive: true });
  for (const [name, text] of Object.entries(settings)) {
    await Deno.writeTextFile(`${home}/.config/containers/${name}`, text);
  }
  const env = envIn(home, { XDG_RUNTIME_DIR: `${home}/run` });
  const podman = (...args: string[]) => outputOf(["podman", ...args], env);
  try {
    // Podman is known to work before `auto` is let loose, so that it never goes on to another engine's socket.
    await pullSuite(t, { choice: "podman", env, image: "" }, repository);
    await using runtime = await open({ choice: "auto", env });
    assert.equal(runtime.name, "podman");
    await t.step("a pull without credentials asks for its token as nobody", async () => {
      await assert.rejects(runtime.ensureImage({ name: `${hub.host}/tool`, pull: "always", useCredentials: false }));
      assert.deepEqual([...hub.logins], [null]);
    });
    await runtime.close();
    const holdings = async () =>
      await podman("ps", "--all", "--format={{.Labels}}") + await podman("images") + await folders();
    await runtimeSuite(t, { choice: "podman", env, image: `${repository}:root` }, holdings);
    await eventually("no service is left", () => !isRunning(`unix://${home}`));
  } finally {
    await podman("unshare", "rm", "-rf", `${home}/.local`).catch(() => {});
    // Rootless Podman leaves a process behind to hold its user namespace.
    Deno.kill(Number(await Deno.readTextFile(`${home}/run/libpod/tmp/pause.pid`)), "SIGKILL");
  }
});

Deno.test("bubblewrap without root", async (t) => {
  const target = { choice: "bubblewrap", env: envIn(home), image: "any" } as const;
  await runtimeSuite(t, target, folders);
  await t.step("installs land in the system's folders, and unreadable files reach a snapshot", async () => {
    await using runtime = await open(target);
    const sandbox = await start(runtime, await imageOf(runtime, "any"));
    assert.equal(await say(sandbox, "echo ok >/usr/local/bin/new; chmod 0 /usr/local/bin/new; rm /usr/bin/tac"), "");
    const resumed = await start(runtime, await sandbox.snapshot());
    assert.equal(await say(resumed, "cat /usr/local/bin/new; command -v tac"), "ok");
  });
});
