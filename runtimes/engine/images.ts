import { createInterface } from "node:readline";
import type { Environment } from "../adapter.ts";
import type { ImageStore } from "../pull.ts";
import type { Reference } from "../reference.ts";
import type { ImageRequest } from "../runtime.ts";
import type { TaggedImage, TagStore } from "../snapshots.ts";
import { type Client, isMissing, Refusal } from "./client.ts";
import { findCredentials, registryAuthHeader } from "./credentials.ts";

interface PullEvent {
  readonly id?: string;
  readonly progressDetail?: { readonly current?: number };
  readonly status?: string;
  readonly error?: string;
  readonly errorDetail?: { readonly message?: string };
}

interface ListedImage {
  readonly Id: string;
  readonly RepoTags: string[] | null;
  readonly Created: number;
}

const PROGRESS_STEP_MB = 50;
const LISTING_ATTEMPTS = 4;

export class EngineImages implements ImageStore, TagStore {
  constructor(private readonly client: Client, private readonly env: Environment) {}

  async find(name: string): Promise<string | undefined> {
    try {
      return (await this.client.call<{ Id: string }>("GET", `/images/${name}/json`)).Id;
    } catch (error) {
      if (!isMissing(error)) throw error;
    }
  }

  async pull(reference: Reference, { name, useCredentials, onProgress, signal }: ImageRequest): Promise<void> {
    const credentials = useCredentials ? await findCredentials(reference, this.env) : undefined;
    const headers = { "X-Registry-Auth": registryAuthHeader(credentials, reference.registry, this.client.isPodman) };
    const query = { fromImage: reference.repository, tag: reference.version };
    const response = await this.client.stream("POST", "/images/create", { query, headers, signal });
    const layerBytes = new Map<string | undefined, number>();
    let reported = 0;
    for await (const line of createInterface({ input: response })) {
      const event: PullEvent = line.trim() ? JSON.parse(line) : {};
      // The status was sent before the pull began, so a late failure arrives inside a 200.
      const problem = event.errorDetail?.message ?? event.error;
      if (problem) throw new Error(problem);
      if (event.status === "Downloading") layerBytes.set(event.id, event.progressDetail?.current ?? 0);
      const megabytes = Math.floor(layerBytes.values().reduce((sum, bytes) => sum + bytes, 0) / 1e6);
      if (megabytes >= reported + PROGRESS_STEP_MB) onProgress?.(`pulling ${name}: ${reported = megabytes} MB`);
    }
  }

  async tagged(repository: string): Promise<TaggedImage[]> {
    const listed = await this.#list(repository, LISTING_ATTEMPTS);
    return listed.flatMap(({ Id, RepoTags, Created }) =>
      (RepoTags ?? []).filter((name) => name.startsWith(`${repository}:`))
        .map((name) => ({ id: Id, tag: name.slice(repository.length + 1), created: new Date(Created * 1000) }))
    );
  }

  /** Podman refuses the whole listing if any image is removed while it reads them. */
  async #list(repository: string, attempts: number): Promise<ListedImage[]> {
    const query = { filters: JSON.stringify({ reference: [repository] }) };
    try {
      return await this.client.call("GET", "/images/json", { query });
    } catch (error) {
      if (!(error instanceof Refusal) || attempts === 1) throw error;
      return await this.#list(repository, attempts - 1);
    }
  }

  async addedBytes(name: string): Promise<number> {
    return (await this.client.call<{ Size: number }[]>("GET", `/images/${name}/history`))[0].Size;
  }

  async remove(name: string): Promise<void> {
    try {
      await this.client.call("DELETE", `/images/${name}`);
    } catch (error) {
      if (!isMissing(error)) throw error;
    }
  }
}
