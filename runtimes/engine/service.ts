import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Adapter, Environment } from "../adapter.ts";
import { ignore } from "../failure.ts";
import { makeRunFolder } from "../local/folders.ts";
import { newRunId } from "../owner.ts";
import { spawn, statOf } from "../program.ts";
import { boundedText } from "../streams.ts";
import { connectEngine } from "./adapter.ts";

const START_TIMEOUT_MS = 30_000;

// The service lives as long as the pipe from kibble does, so it goes even when kibble is killed. Rootless Podman may
// fork, so the signal goes to the keeper's whole group.
const KEEPER = `exec 3<&0
"$1" system service --time=0 "unix://$2/podman.sock" &
service=$!
trap '' TERM
{ read -r _ <&3; kill -TERM -$$; } >/dev/null 2>&1 &
wait "$service"
/bin/rm -rf "$2"`;

/** Podman has no daemon, so one that is installed often has no socket. This gives it one for the length of a run. */
export async function startPrivatePodman(podman: string, env: Environment): Promise<Adapter> {
  const folder = await makeRunFolder(newRunId(), env);
  // The service needs the user's proxy variables to pull, but must not hand them on to containers.
  const settings = join(folder, "containers.conf");
  await Deno.writeTextFile(settings, "[containers]\nhttp_proxy = false\n");
  const serviceEnv = { CONTAINERS_CONF_OVERRIDE: settings, ...env };
  const keeper = spawn(["/bin/sh", "-c", KEEPER, "kibble", podman, folder], serviceEnv);
  const complaint = boundedText(keeper.stderr);
  await keeper.stdout.cancel();
  const stop = async () => {
    await keeper.stdin.close().catch(ignore);
    await keeper.status;
  };
  try {
    const socket = join(folder, "podman.sock");
    for (const deadline = Date.now() + START_TIMEOUT_MS; !await isListening(socket); await sleep(10)) {
      if (!statOf(folder)) throw new Error((await complaint).trim().split("\n").at(-1) || "it ended at once");
      if (Date.now() > deadline) throw new Error("it did not start in time");
    }
    const adapter = await connectEngine({ engine: "podman", address: `unix://${socket}` }, env);
    return { ...adapter, endpoint: "a private `podman system service`", close: () => adapter.close().finally(stop) };
  } catch (error) {
    await stop();
    throw error;
  }
}

/** The socket's file is there a moment before anything answers on it. */
function isListening(path: string): Promise<boolean> {
  return Deno.connect({ transport: "unix", path }).then((connection) => (connection.close(), true), () => false);
}
