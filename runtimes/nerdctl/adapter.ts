/** containerd speaks gRPC, not Docker's API, so it is driven through nerdctl's command line. */
import type { Adapter, Environment } from "../adapter.ts";
import { containerGuarantees, RUN_LABEL } from "../container.ts";
import { failure, ignore } from "../failure.ts";
import { isAbandoned, newRunId } from "../owner.ts";
import { findProgram } from "../program.ts";
import { ensureImage } from "../pull.ts";
import { Snapshots } from "../snapshots.ts";
import { NerdctlBox } from "./box.ts";
import { listing, nerdctl } from "./cli.ts";
import { nameIn, NerdctlImages } from "./images.ts";
import type { ImageConfig } from "../runtime.ts";

const ANSWER_TIMEOUT_MS = 15_000;

interface Info {
  readonly ServerVersion: string;
  readonly CgroupDriver: string;
  readonly MemoryLimit: boolean;
  readonly PidsLimit: boolean;
}

export async function openNerdctl(env: Environment): Promise<Adapter> {
  const program = findProgram("nerdctl", env);
  if (!program) throw failure("find nerdctl", "it is not on the PATH", "install nerdctl 2 and containerd");
  const [info] = await listing<Info>(["info"], env, { signal: AbortSignal.timeout(ANSWER_TIMEOUT_MS) }).catch(
    (error) => {
      throw failure("reach containerd through nerdctl", error, "start it, or correct CONTAINERD_ADDRESS");
    },
  );
  const hasCgroups = info.CgroupDriver !== "none";
  const limits = { memory: hasCgroups && info.MemoryLimit, processes: hasCgroups && info.PidsLimit };
  const images = new NerdctlImages(env);
  const runId = newRunId();
  const snapshots = new Snapshots(images, runId);
  return {
    name: "nerdctl",
    endpoint: env.CONTAINERD_ADDRESS || program,
    version: `containerd ${info.ServerVersion}`,
    guarantees: containerGuarantees("nerdctl", Promise.resolve(limits)),
    ensureImage: (request) => ensureImage(images, request),
    configOf: async ({ id }) =>
      (await listing<{ Config: ImageConfig }>(["image", "inspect", nameIn(id)], env))[0].Config,
    box: (from, network, beside) => new NerdctlBox({ runId, image: from.id, network, beside, snapshots }, limits, env),
    keptSnapshots: snapshots.keptSnapshots,
    discard: snapshots.discard,
    async sweep() {
      const containers = await listing<{ Names: string }>(["ps", "--all", `--filter=label=${RUN_LABEL}`], env);
      const left = containers.map(({ Names }) => Names).filter(isAbandoned);
      if (left.length > 0) await nerdctl(["rm", "--force", "--volumes", ...left], env).catch(ignore);
      await snapshots.sweep();
    },
    close: snapshots.close,
  };
}
