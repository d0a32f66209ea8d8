import { RuntimeError } from "./runtime.ts";

export const DOCKER_HUB = "docker.io";

export interface Reference {
  readonly registry: string;
  /** With its registry, and without its tag or digest. */
  readonly repository: string;
  /** A tag or a digest. Never empty, which would pull every tag. */
  readonly version: string;
}

const REFERENCE = /^(\w[\w.-]*(?::\d+)?(?:\/\w[\w.-]*)*?)(?::(\w[\w.-]*))?(?:@(\w+:[0-9a-f]+))?$/;
const LONGEST_REFERENCE = 512;

/** Reads an image's name as Docker does. The name may come from the repository, and ends up in URLs and arguments. */
export function parseReference(name: string): Reference {
  const [, path, tag, digest] = (name.length <= LONGEST_REFERENCE && name.match(REFERENCE)) || [];
  if (!path) {
    const shown = JSON.stringify(name.slice(0, 100));
    throw new RuntimeError(`${shown} is not an image's name; write one like docker.io/library/debian:13`);
  }
  const [first, ...rest] = path.split("/");
  if (rest.length === 0) {
    const [bare, numericTag] = first.split(":");
    return onHub([bare], digest ?? tag ?? numericTag);
  }
  if (first === DOCKER_HUB || first === `index.${DOCKER_HUB}`) return onHub(rest, digest ?? tag);
  if (!/[.:]|^localhost$/.test(first)) return onHub([first, ...rest], digest ?? tag);
  return { registry: first, repository: path, version: digest ?? tag ?? "latest" };
}

function onHub(parts: readonly string[], version = "latest"): Reference {
  const path = parts.length === 1 ? ["library", ...parts] : parts;
  return { registry: DOCKER_HUB, repository: [DOCKER_HUB, ...path].join("/"), version };
}
