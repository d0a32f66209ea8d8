import type { Environment } from "../adapter.ts";
import { messageOf } from "../failure.ts";
import { temporaryFolder } from "../local/folders.ts";
import type { ImageStore } from "../pull.ts";
import type { Reference } from "../reference.ts";
import type { ImageRequest } from "../runtime.ts";
import type { TaggedImage, TagStore } from "../snapshots.ts";
import { listing, nerdctl } from "./cli.ts";

const ABSENT = /no such (image|object)|not found/i;

/** nerdctl starts an image by its name, so an id here is the name, then what tells one content from another. */
export function nameIn(id: string): string {
  return id.split(" ")[0];
}

export class NerdctlImages implements ImageStore, TagStore {
  constructor(private readonly env: Environment) {}

  async find(name: string): Promise<string | undefined> {
    const [image] = await listing<{ Id: string }>(["image", "inspect", name], this.env).catch(unlessAbsent);
    return image && `${name} ${image.Id}`;
  }

  async pull({ repository, version }: Reference, { useCredentials, signal }: ImageRequest): Promise<void> {
    const args = ["pull", "--quiet", `${repository}${version.includes(":") ? "@" : ":"}${version}`];
    // A pull has no time limit of its own.
    const options = { signal: signal ?? new AbortController().signal };
    if (useCredentials) return void await nerdctl(args, this.env, options);
    const empty = await Deno.makeTempDir({ dir: temporaryFolder(this.env) });
    await nerdctl(args, { ...this.env, DOCKER_CONFIG: empty }, options).finally(() => Deno.remove(empty));
  }

  async tagged(repository: string): Promise<TaggedImage[]> {
    const all = await listing<{ Repository: string; Tag: string; ID: string; CreatedAt: string }>(["images"], this.env);
    return all.filter(({ Repository }) => Repository === repository).map(({ Tag, ID, CreatedAt }) => (
      { id: `${repository}:${Tag} ${ID}`, tag: Tag, created: new Date(CreatedAt.split(" ", 3).join(" ")) }
    ));
  }

  async addedBytes(name: string): Promise<number> {
    const [top] = await listing<{ Size: string }>(["history", "--human=false", name], this.env);
    return Number(top.Size);
  }

  async remove(name: string): Promise<void> {
    await nerdctl(["rmi", name], this.env).catch(unlessAbsent);
  }
}

function unlessAbsent(error: unknown): never[] {
  if (ABSENT.test(messageOf(error))) return [];
  throw error;
}
