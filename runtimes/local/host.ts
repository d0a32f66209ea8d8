/** No sandbox at all: a temporary folder and HOME, for docs that the user trusts. */
import { delimiter, isAbsolute, join } from "node:path";
import { release } from "node:os";
import type { Adapter, Box, Channel, Environment, Outcome, SideOptions } from "../adapter.ts";
import { failure, ignore } from "../failure.ts";
import { channelOf, findProgram, outputOf, run, signalChild, spawn } from "../program.ts";
import type { Image } from "../runtime.ts";
import { removeFolder, SYSTEM_ENV } from "./folders.ts";
import { Store } from "./store.ts";
import { findToolchains } from "./toolchains.ts";

// The keeper leads a session of its own, and ends all of it when the main process ends or it is told to. With job
// control on, the main process is not made deaf to interrupts, as a background job otherwise is.
// Once kibble is dead, a word on stderr would kill the keeper in mid-sweep.
const KEEPER = `exec 2>/dev/null
members() {
  if [ -r /proc/self/stat ]; then cat /proc/[0-9]*/stat | LC_ALL=C sed -n "/) [^Z] [0-9]* [0-9]* $$ [^)]*\\$/s/ .*//p"
  else pgrep -s $$; fi
}
finish() {
  for pass in 1 2; do for pid in $(members); do [ "$pid" = $$ ] || kill -KILL "$pid"; done; done
  kill -KILL -- "-$main"
}
trap finish EXIT
set -m
"$@" &
main=$!
set +m
wait`;

export async function openHost(env: Environment): Promise<Adapter> {
  if (Deno.build.os !== "linux" || !findProgram("bash", env)) {
    throw failure("run on the host", "it needs bash, and Linux with its /proc", "use Podman or Docker");
  }
  const store = await Store.open("host", env).catch((error) => {
    throw failure("run on the host", error, "set TMPDIR to a folder that you can write");
  });
  let path: Promise<string> | undefined;
  return {
    name: "host",
    endpoint: "this machine",
    version: release(),
    guarantees: {
      clean: false,
      network: "always",
      installs: false,
      unenforced: Promise.resolve([
        "The host runtime walls nothing off: every line runs as you, with your files and your network.",
      ]),
    },
    ensureImage: () => Promise.resolve({ id: "host", name: "this machine" }),
    box: (from) => new HostBox(store, from, path ??= searchPath(env)),
    ...store.housekeeping(),
  };
}

/** A version manager's shims need the real HOME, so the toolchains behind them come first. */
async function searchPath(env: Environment): Promise<string> {
  const folders = env.PATH.split(delimiter).filter((folder) => isAbsolute(folder));
  const behindShims = (await findToolchains(env)).map((root) => join(root, "bin")).filter((bin) =>
    !folders.includes(bin)
  );
  return [...behindShims, ...folders].join(delimiter);
}

class HostBox implements Box {
  readonly folders: Box["folders"];
  readonly #folder: string;
  #launched?: Promise<Channel>;
  #keeper?: Deno.ChildProcess;
  readonly #ended = new AbortController();

  constructor(private readonly store: Store, private readonly from: Image, private readonly path: Promise<string>) {
    this.#folder = store.newPath();
    this.folders = { work: join(this.#folder, "work"), scratch: join(this.#folder, "scratch") };
  }

  async #env(): Promise<Environment> {
    const LANG = Deno.build.os === "darwin" ? "en_US.UTF-8" : "C.UTF-8";
    return { PATH: await this.path, HOME: join(this.#folder, "home"), TMPDIR: join(this.#folder, "tmp"), LANG };
  }

  launch(command: readonly string[]): Promise<Channel> {
    return this.#launched = this.#launch(command);
  }

  async #launch(command: readonly string[]): Promise<Channel> {
    if (isAbsolute(this.from.id)) await restore(this.from.id, this.#folder);
    const env = await this.#env();
    for (const folder of [env.HOME, env.TMPDIR]) await Deno.mkdir(folder, { recursive: true });
    this.#keeper = spawn(["bash", "--norc", "-c", KEEPER, "kibble", ...command], env);
    this.#keeper.status.then(() => this.#ended.abort(new Error("it has ended")));
    return channelOf(this.#keeper, () => "");
  }

  async side(command: readonly string[], { stdin }: SideOptions = {}): Promise<Outcome> {
    const { signal } = this.#ended;
    signal.throwIfAborted();
    return await run(["/usr/bin/env", ...command], await this.#env(), { stdin, signal });
  }

  snapshot(keepAs?: string): Promise<string> {
    return this.store.save(keepAs, async (snapshot) => {
      await outputOf(["cp", "-a", this.#folder, join(snapshot, "files")], SYSTEM_ENV);
      await Deno.writeTextFile(join(snapshot, "origin"), this.#folder);
    });
  }

  async destroy(): Promise<void> {
    await this.#launched?.catch(ignore);
    if (this.#keeper) signalChild(this.#keeper, "SIGTERM");
    await this.#keeper?.status;
    await removeFolder(this.#folder);
  }
}

/** Two sandboxes cannot have one path here, so text files and links that name the old folder are given the new. */
async function restore(snapshot: string, folder: string): Promise<void> {
  const origin = await Deno.readTextFile(join(snapshot, "origin"));
  await outputOf(["cp", "-a", join(snapshot, "files"), folder], SYSTEM_ENV);
  const find = async (...test: string[]) =>
    (await run(["find", folder, ...test], SYSTEM_ENV)).stdout.split("\0").filter(Boolean);
  for (const file of await find("-type", "f", "-perm", "-200", "-exec", "grep", "-lIF", "--null", origin, "{}", "+")) {
    await Deno.writeTextFile(file, (await Deno.readTextFile(file)).replaceAll(origin, () => folder));
  }
  for (const link of await find("-type", "l", "-print0")) {
    const target = await Deno.readLink(link);
    if (!target.startsWith(origin)) continue;
    await Deno.remove(link);
    await Deno.symlink(folder + target.slice(origin.length), link);
  }
}
