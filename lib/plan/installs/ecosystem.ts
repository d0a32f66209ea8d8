import type { Toolchain } from "../../repo/repository.ts";
import type { Call } from "../../shell/command.ts";
import { canonicalUrl } from "../../repo/url.ts";
import type { InstallKind } from "../plan.ts";
import { packageKey, type Project } from "../project.ts";

/** A line that fetches something by name. */
export interface Fetch {
  readonly kind: InstallKind;
  readonly modules: readonly string[];
  /** One of them is this repository's project. */
  readonly own: boolean;
}

/** How far a line takes a checkout: ready to build, built, or installed. */
export type Stage = "prepare" | "build" | "install";

export interface Ecosystem {
  readonly toolchain: Toolchain;
  /** Programs that only this toolchain's image has. */
  readonly programs: RegExp;
  fetches?(call: Call, project: Project): Fetch | undefined;
  builds?(call: Call): Stage | undefined;
}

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
