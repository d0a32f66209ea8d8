import type { Toolchain } from "../repo/repository.ts";
import type { Call } from "../shell/command.ts";
import { canonicalUrl } from "../repo/url.ts";
import type { InstallKind } from "../plan/plan.ts";
import { packageKey, type Project } from "../plan/project.ts";
import type { Language } from "./language.ts";
import type { ManifestReader } from "./manifest_reader.ts";
import type { Toolkit } from "./toolkit.ts";

/** A line that fetches something by name. */
export interface Fetch {
  readonly kind: InstallKind;
  readonly modules: readonly string[];
  /** One of them is this repository's project. */
  readonly own: boolean;
}

/** How far a line takes a checkout: ready to build, built, or installed. */
export type Stage = "prepare" | "build" | "install";

/** What tells an ecosystem's install lines. */
export interface InstallLines {
  /** Programs that only this toolchain's image has. */
  readonly programs: RegExp;
  fetches?(call: Call, project: Project): Fetch | undefined;
  builds?(call: Call): Stage | undefined;
}

/** All that kibble knows of one language's tools. What only a run needs is in its toolkit, which loads on demand. */
export interface Ecosystem extends InstallLines {
  /** Its key under `images` in .kibble.yml, and in KIBBLE_IMAGE_ variables. */
  readonly toolchain: Toolchain;
  /** The official image, for the versions that a manifest asks for. */
  image(requires?: string): string;
  readonly installKinds?: readonly InstallKind[];
  /** By file name. Files in one folder describe one package, and the earlier file has the say. */
  readonly manifests?: Readonly<Record<string, () => Promise<ManifestReader>>>;
  readonly languages?: readonly Language[];
  toolkit?(): Promise<Toolkit>;
}

export const OFFICIAL = "docker.io/library";

/** The words that are neither flags nor the values of the flags that match `valued`. */
export function positionals(words: readonly string[], valued: RegExp): string[] {
  return words.filter((word, index) => !/^[-+]/.test(word) && !valued.test(words[index - 1] ?? ""));
}

export function wordsOf(call: Call): string[] {
  return call.args.map((arg) => arg.value);
}

export function isLocalPath(word: string): boolean {
  return /^(?:\.|\/|~|\$)|^(?:dist|build)\/|^[^:]*\.(?:tgz|whl|tar\.gz)$/.test(word);
}

export function isOwnUrl(url: string, project: Project): boolean {
  const canonical = canonicalUrl(url);
  return canonical !== undefined &&
    project.repository.identity.urls.some((home) => canonical === home || canonical.startsWith(`${home}/`));
}

export function isOwnPackage(name: string, project: Project): boolean {
  return project.names.has(packageKey(name)) || isOwnUrl(name, project);
}
