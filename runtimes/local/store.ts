import { randomBytes } from "node:crypto";
import { basename, join } from "node:path";
import type { Adapter, Environment } from "../adapter.ts";
import { run } from "../program.ts";
import type { KeptSnapshot, RuntimeName } from "../runtime.ts";
import { newRunId } from "../owner.ts";
import {
  cacheFolder,
  makeRunFolder,
  removeFolder,
  subfolders,
  sweepFolders,
  SYSTEM_ENV,
  temporaryFolder,
} from "./folders.ts";

const KEPT_NAME = /^([0-9a-f]+)\.[0-9a-f]+$/i;

/** The disk of a runtime that has no engine. A snapshot is a folder, and its path is its image's id. */
export class Store {
  private constructor(
    private readonly root: string,
    private readonly kept: string,
    private readonly env: Environment,
  ) {}

  static async open(runtime: RuntimeName, env: Environment): Promise<Store> {
    return new Store(await makeRunFolder(newRunId(), env), join(cacheFolder(env), "snapshots", runtime), env);
  }

  /** A path that is new, and goes when the run ends. */
  newPath(): string {
    return join(this.root, nonce());
  }

  /** A kept snapshot gets its name only once it is whole, and never replaces one that another run may be using. */
  async save(keepAs: string | undefined, fill: (folder: string) => Promise<void>): Promise<string> {
    const draft = keepAs ? join(this.kept, `${basename(this.root)}-${nonce()}`) : this.newPath();
    await Deno.mkdir(draft, { recursive: true, mode: 0o700 });
    try {
      await fill(draft);
    } catch (error) {
      await removeFolder(draft);
      throw error;
    }
    if (!keepAs) return draft;
    const folder = join(this.kept, `${keepAs}.${nonce()}`);
    await Deno.rename(draft, folder);
    return folder;
  }

  /** The part of an adapter that is only about folders. */
  housekeeping(): Pick<Adapter, "keptSnapshots" | "discard" | "sweep" | "close"> {
    return {
      keptSnapshots: async () => {
        const all = await Promise.all((await this.keptFolders()).map(({ key, folder }) => describe(key, folder)));
        const oldestFirst = all.sort((a, b) => a.created.getTime() - b.created.getTime());
        return [...new Map(oldestFirst.map((snapshot) => [snapshot.key, snapshot])).values()];
      },
      discard: async (snapshot) => {
        for (const { key, folder } of await this.keptFolders()) if (key === snapshot.key) await removeFolder(folder);
      },
      sweep: async () => void await Promise.all([temporaryFolder(this.env), this.kept].map(sweepFolders)),
      close: () => removeFolder(this.root),
    };
  }

  private async keptFolders(): Promise<{ key: string; folder: string }[]> {
    return (await subfolders(this.kept)).flatMap((name) => {
      const key = name.match(KEPT_NAME)?.[1];
      return key ? [{ key, folder: join(this.kept, name) }] : [];
    });
  }
}

function nonce(): string {
  return randomBytes(4).toString("hex");
}

async function describe(key: string, folder: string): Promise<KeptSnapshot> {
  const [{ mtime }, { stdout }] = await Promise.all([Deno.stat(folder), run(["du", "-sk", folder], SYSTEM_ENV)]);
  return { key, image: { id: folder, name: "this machine" }, created: mtime!, bytes: parseInt(stdout) * 1024 };
}
