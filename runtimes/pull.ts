import { setTimeout as sleep } from "node:timers/promises";
import { failure, messageOf } from "./failure.ts";
import { parseReference, type Reference } from "./reference.ts";
import type { Image, ImageRequest } from "./runtime.ts";

export interface ImageStore {
  /** The image's id, if the engine has it. */
  find(name: string): Promise<string | undefined>;
  pull(reference: Reference, request: ImageRequest): Promise<void>;
}

const RETRY_DELAYS_MS = [500, 2000];
const TRANSIENT =
  /timeout|timed out|connection reset|\bEOF\b|temporar|try again|bad gateway|service unavailable|internal server error/i;
const RATE_LIMIT = /toomanyrequests|too many requests|rate limit/i;
const DENIED = /unauthorized|denied|authentication|authorization|basic auth|forbidden/i;
const UNKNOWN = /not found|manifest unknown|name unknown|no matching manifest/i;

/** Applies the pull policy, and tries a pull again when its failure may pass. */
export async function ensureImage(store: ImageStore, request: ImageRequest): Promise<Image> {
  const { name, pull } = request;
  const reference = parseReference(name);
  const present = pull === "always" ? undefined : await store.find(name);
  if (present) return { id: present, name };
  if (pull === "never") {
    const remedy = "pull it yourself, or pass --pull missing";
    throw failure(`use the image ${name}`, "the engine does not have it and --pull is never", remedy);
  }
  await pullWithRetries(store, reference, request);
  const id = await store.find(name);
  if (!id) throw failure(`pull ${name}`, "the pull ended without the image", "try again");
  return { id, name };
}

async function pullWithRetries(store: ImageStore, reference: Reference, request: ImageRequest): Promise<void> {
  const { name, signal, onProgress } = request;
  onProgress?.(`pulling ${name}`);
  for (const delay of [...RETRY_DELAYS_MS, undefined]) {
    try {
      return await store.pull(reference, request);
    } catch (error) {
      signal?.throwIfAborted();
      const reason = messageOf(error);
      if (!delay || !TRANSIENT.test(reason)) throw failure(`pull ${name}`, error, remedy(reason, reference, request));
      onProgress?.(`pulling ${name} again`);
      await sleep(delay, undefined, { signal });
    }
  }
}

function remedy(reason: string, { registry }: Reference, { useCredentials }: ImageRequest): string {
  if (RATE_LIMIT.test(reason)) return `wait, sign in to ${registry}, or name a mirror's image with KIBBLE_IMAGE_*`;
  if (DENIED.test(reason)) {
    return useCredentials
      ? `check the name, and sign in with \`docker login ${registry}\` or \`podman login ${registry}\``
      : "an image that the repository names is pulled without your credentials, so check the name or pull it yourself";
  }
  if (UNKNOWN.test(reason)) return "check the image's name and tag";
  return `check that the engine can reach ${registry}, or name an image that it has with --image or KIBBLE_IMAGE_*`;
}
