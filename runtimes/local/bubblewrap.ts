import { join } from "node:path";
import type { Adapter, Environment } from "../adapter.ts";
import { failure } from "../failure.ts";
import { findProgram, outputOf } from "../program.ts";
import { BubblewrapBox, systemOnly, type Tools } from "./bubblewrap_box.ts";
import { SYSTEM_ENV } from "./folders.ts";
import { Store } from "./store.ts";
import { assembleSystem, type System } from "./system.ts";

const ACTION = "use bubblewrap";

/** `network` is true only when the user named this runtime, since the network it lends is the host's own. */
export async function openBubblewrap(env: Environment, network: boolean): Promise<Adapter> {
  const tools = findTools(env);
  const version = (await outputOf([tools.bwrap, "--version"], env)).replace("bubblewrap", "").trim();
  if (/^0\.(\d|10)\./.test(version)) {
    throw failure(ACTION, `version ${version} has no overlays`, "install bubblewrap 0.11 or later");
  }
  const store = await Store.open("bubblewrap", env).catch((error) => {
    throw failure(ACTION, error, "set TMPDIR to a folder that you can write");
  });
  const housekeeping = store.housekeeping();
  await tryOverlay(tools, store.newPath()).catch(async (error) => {
    await housekeeping.close();
    throw failure(ACTION, error, "allow user namespaces, and set TMPDIR to a folder on a local disk");
  });

  let assembled: Promise<System> | undefined;
  const system = () => assembled ??= assembleSystem(store.newPath(), env, network);
  return {
    name: "bubblewrap",
    endpoint: tools.bwrap,
    version,
    guarantees: {
      clean: false,
      network: network ? "either" : "never",
      installs: true,
      unenforced: Promise.resolve([
        "bubblewrap limits neither memory nor the number of processes.",
        ...network ? ["bubblewrap's network is the host's: a line that has one can reach this machine's ports."] : [],
      ]),
    },
    ensureImage: async () => ({ id: (await system()).fingerprint, name: "this machine" }),
    box: (from, network) => new BubblewrapBox(tools, store, system(), from, network),
    ...housekeeping,
  };
}

function findTools(env: Environment): Tools {
  if (Deno.build.os !== "linux") throw failure(ACTION, "it runs only on Linux", "install Podman or Docker");
  const bwrap = findProgram("bwrap", env);
  if (!bwrap) throw failure(ACTION, "bwrap is not on the PATH", "install bubblewrap 0.11 or later");
  const nsenter = findProgram("nsenter", SYSTEM_ENV) ?? findProgram("nsenter", env);
  if (!nsenter) throw failure(ACTION, "nsenter is not on the PATH", "install util-linux");
  return { bwrap, nsenter };
}

/** Kernels, security modules and file systems each have ways to refuse, so the only test is to try. */
async function tryOverlay({ bwrap }: Tools, folder: string): Promise<void> {
  const own = ["upper", "work"].map((name) => join(folder, name));
  for (const path of own) await Deno.mkdir(path, { recursive: true });
  const mounts = ["--overlay-src", "/usr", "--overlay", ...own, "/probe", "--proc", "/proc"];
  await outputOf([bwrap, ...systemOnly(), ...mounts, "true"], SYSTEM_ENV);
}
