import { SYSTEM_ENV } from "../local/folders.ts";
import { run } from "../program.ts";
import { envIn, scratchFolder, serve, variable } from "../testing/helpers.ts";
import { pullSuite, startRegistry } from "../testing/registry.ts";
import { runtimeSuite } from "../testing/suite.ts";
import { nerdctl } from "./cli.ts";

const AS_ROOT = Deno.uid() === 0 ? [] : ["sudo", "-n"];

Deno.test("nerdctl, on a containerd of its own", async (t) => {
  await using folder = await scratchFolder();
  const own = `${folder.path}/containerd`;
  const address = `${own}/containerd.sock`;
  const files = {
    "containerd.toml": 'version = 2\ndisabled_plugins = ["io.containerd.grpc.v1.cri", "io.containerd.internal.v1.opt"]',
    "nerdctl.toml": `data_root = "${own}/nerdctl"\ncni_path = "/usr/lib/cni"\ncni_netconfpath = "${own}/cni"\n` +
      'cgroup_manager = "cgroupfs"\nnamespace = "kibble-test"',
  };
  for (const [name, text] of Object.entries(files)) await Deno.writeTextFile(`${folder.path}/${name}`, text);
  await using cleanUp = new AsyncDisposableStack();
  cleanUp.defer(() => run([...AS_ROOT, "rm", "-rf", own], SYSTEM_ENV));
  const places = [`--address=${address}`, `--root=${own}/root`, `--state=${own}/state`];
  cleanUp.use(await serve([...AS_ROOT, "containerd", `--config=${folder.path}/containerd.toml`, ...places], address));
  await using registry = await startRegistry(folder.path);

  const env = envIn(folder.path, {
    PATH: `${variable("KIBBLE_TOOLS")}/nerdctl:${SYSTEM_ENV.PATH}`,
    CONTAINERD_ADDRESS: address,
    NERDCTL_TOML: `${folder.path}/nerdctl.toml`,
  });
  const target = { choice: "auto", env, image: `${registry.repository}:root` };
  await pullSuite(t, target, registry.repository);
  await runtimeSuite(t, target, async () => await nerdctl(["ps", "--all"], env) + await nerdctl(["images"], env));
});
