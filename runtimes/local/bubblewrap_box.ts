import { isAbsolute, join } from "node:path";
import type { Box, Channel, Outcome, SideOptions } from "../adapter.ts";
import { CAPABILITIES, FOLDERS } from "../container.ts";
import { ignore } from "../failure.ts";
import { channelOf, run, signalChild, spawn } from "../program.ts";
import type { Image } from "../runtime.ts";
import { removeFolder, SYSTEM_ENV } from "./folders.ts";
import type { Store } from "./store.ts";
import { partOf, type System, systemFolders } from "./system.ts";

export interface Tools {
  readonly bwrap: string;
  readonly nsenter: string;
}

/** The arguments of every bubblewrap: namespaces of its own, and in them what a container's root may do. */
const WALLS = [
  ...["--unshare-user", "--unshare-pid", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try"],
  ...["--uid", "0", "--gid", "0", "--hostname", "kibble", "--die-with-parent", "--new-session", "--cap-drop", "ALL"],
  ...CAPABILITIES.flatMap((name) => ["--cap-add", `CAP_${name}`]),
  // Whoever joins a user namespace gets all its capabilities. For the host's root, that must be an inner one, which
  // has no say over the mounts. An ordinary user could not join an inner one, and gains nothing from the outer.
  ...Deno.uid() === 0 ? ["--disable-userns"] : [],
];

/** Shows the host's own programs and nothing else, for work that kibble does itself. */
export function systemOnly(): string[] {
  return [...WALLS, "--unshare-net", ...systemFolders().flatMap((path) => ["--ro-bind", path, path])];
}

/** A snapshot's folder holds its layers, numbered from the bottom. Unless it is kept, its parent's are links. */
export class BubblewrapBox implements Box {
  readonly folders = FOLDERS;
  readonly #folder: string;
  #launched?: Promise<Channel>;
  #child?: Deno.ChildProcess;
  #ended = false;

  constructor(
    private readonly tools: Tools,
    private readonly store: Store,
    private readonly system: Promise<System>,
    private readonly from: Image,
    private readonly network: boolean,
  ) {
    this.#folder = store.newPath();
  }

  launch(command: readonly string[]): Promise<Channel> {
    return this.#launched = this.#launch(command);
  }

  async #launch(command: readonly string[]): Promise<Channel> {
    const { layers, env } = await this.system;
    const inherited = this.#inheritedLayers();
    const overlays = [...layers].flatMap(([mount, base]) => {
      const own = ["upper", "work"].map((name) => partOf(join(this.#folder, name), mount));
      for (const path of own) Deno.mkdirSync(path, { recursive: true });
      const lower = [...base, ...inherited.map((layer) => partOf(layer, mount))];
      return [...lower.flatMap((path) => ["--overlay-src", path]), "--overlay", ...own, mount];
    });
    const bwrap = [
      ...[this.tools.bwrap, "--info-fd", "3", "--as-pid-1", ...WALLS, ...this.network ? [] : ["--unshare-net"]],
      ...[...overlays, "--proc", "/proc", "--dev", "/dev", "--", ...command],
    ];
    this.#child = spawn(["/bin/sh", "-c", 'exec "$@" 3>"$0"', join(this.#folder, "info"), ...bwrap], env);
    this.#child.status.then(() => this.#ended = true);
    return channelOf(this.#child);
  }

  #inheritedLayers(): string[] {
    if (!isAbsolute(this.from.id)) return [];
    return [...Deno.readDirSync(this.from.id)].map((_, index) => Deno.realPathSync(join(this.from.id, `${index}`)));
  }

  /** The main process, as the host numbers it. */
  #pid(): number {
    if (this.#ended) throw new Error("it has ended");
    return JSON.parse(Deno.readTextFileSync(join(this.#folder, "info")))["child-pid"];
  }

  async side(command: readonly string[], { stdin }: SideOptions = {}): Promise<Outcome> {
    const { env } = await this.system;
    const namespaces = ["--user", "--mount", "--pid", "--ipc", "--uts", ...this.network ? [] : ["--net"]];
    const args = [`--target=${this.#pid()}`, "--preserve-credentials", ...namespaces, "--", ...command];
    // For a moment the sandbox can reach this program as /proc/PID/exe, and root could overwrite it: lend a copy.
    const nsenter = Deno.uid() === 0 ? this.store.newPath() : undefined;
    if (nsenter) Deno.copyFileSync(this.tools.nsenter, nsenter);
    try {
      return await run([nsenter ?? this.tools.nsenter, ...args], env, { stdin });
    } finally {
      if (nsenter) await Deno.remove(nsenter).catch(ignore);
    }
  }

  snapshot(keepAs?: string): Promise<string> {
    const inherited = this.#inheritedLayers();
    return this.store.save(keepAs, async (folder) => {
      for (const [index, layer] of inherited.entries()) {
        await (keepAs ? this.#copy(layer, join(folder, `${index}`)) : Deno.symlink(layer, join(folder, `${index}`)));
      }
      await this.#copy(join(this.#folder, "upper"), join(folder, `${inherited.length}`));
    });
  }

  /** Inside walls too: a job that swaps a folder for a link in mid-copy must find nothing of the host's behind it. */
  async #copy(from: string, to: string): Promise<void> {
    await Deno.mkdir(to);
    const mounts = ["--ro-bind", from, "/from", "--bind", to, "/to"];
    const cp = ["cp", "-a", "--reflink=auto", "/from/.", "/to"];
    const { code, stderr } = await run([this.tools.bwrap, ...systemOnly(), ...mounts, ...cp], SYSTEM_ENV);
    const onlyVanished = stderr.trim().split("\n").every((line) => /^cp: .*No such file or directory$/.test(line));
    if (code !== 0 && !onlyVanished) throw new Error(stderr.slice(0, 500));
  }

  async destroy(): Promise<void> {
    await this.#launched?.catch(ignore);
    if (this.#child) {
      try {
        // bubblewrap then exits only once every process inside has.
        Deno.kill(this.#pid(), "SIGKILL");
      } catch {
        signalChild(this.#child, "SIGKILL");
      }
      await this.#child.status;
    }
    await removeFolder(this.#folder);
  }
}
