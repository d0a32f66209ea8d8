import type { Block } from "../docs/document.ts";
import type { Check } from "../judge/result.ts";
import { packageKey } from "../repo/package_key.ts";
import type { Toolchain } from "../repo/repository.ts";
import type { Call } from "../shell/command.ts";
import { canonicalUrl } from "../repo/url.ts";
import type { Install, InstallKind, RepositoryPlan } from "../plan/plan.ts";
import type { Project } from "../plan/project.ts";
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

/**
 * What a line may be doing. Each pattern matches the first whole words of a call, with single spaces between them.
 *
 * - `known`: calls any program of the toolchain.
 * - `interpreter`: runs the file that follows.
 * - `launcher`: runs the program that follows, which need not be on PATH.
 * - `prompt`: with no more words, waits for a person to type.
 * - `packageManager`: can uninstall.
 * - `taskRunner`: runs the task that follows.
 * - `contributorsTool`: tests, lints or releases.
 * - `maintainsCheckout`: sets up or versions a checkout.
 * - `makesProject`: makes an empty project or environment.
 * - `addsSource`: tells a package manager where else to look.
 * - `runsFolder`: runs the files of the current folder without naming them.
 * - `startsApp`: starts the project as a server.
 * - `installsToolchain`: manages versions of the toolchain.
 */
export type Role =
  | "known"
  | "interpreter"
  | "launcher"
  | "prompt"
  | "packageManager"
  | "taskRunner"
  | "contributorsTool"
  | "maintainsCheckout"
  | "makesProject"
  | "addsSource"
  | "runsFolder"
  | "startsApp"
  | "installsToolchain";

export type Roles = Readonly<Partial<Record<Role, RegExp>>>;

/** Checks that what an install line names exists, without installing it. */
export type LookUp = (
  install: Install,
  plan: RepositoryPlan,
  options: { network: boolean; env: Record<string, string>; signal?: AbortSignal },
) => Promise<Check>;

/** All that kibble knows of one language's tools. What only a run needs is in its toolkit, which loads on demand. */
export interface Ecosystem extends InstallLines {
  /** Its key under `images` in .kibble.yml, and in KIBBLE_IMAGE_ variables. */
  readonly toolchain: Toolchain;
  /** What prose calls the toolchain, where a manifest's `requires` is its version. */
  readonly title?: RegExp;
  /** The official image, for the versions that a manifest asks for. */
  image(requires?: string): string;
  readonly installKinds?: readonly InstallKind[];
  /** The kind of install after which its interpreter can import the package from any folder. */
  readonly importableKind?: InstallKind;
  /** Set where an install is so slow that it is only looked up, unless the user asks for more. */
  readonly lookUp?: LookUp;
  readonly roles: Roles;
  /** The program in a file that its launcher is given. */
  programIn?(word: string): string | undefined;
  /** For a block that shows an entry of the reader's manifest: the shell lines that add the same, each with its row. */
  addsAs?(block: Block): { readonly text: string; readonly row: number }[];
  /** Where a module that is asked for is an earlier major version of one of the `own` packages: what to ask for today. */
  currentName?(module: string, own: readonly string[]): string | undefined;
  /** The Debian packages of the toolchain itself, which its image already has, and newer. */
  readonly debianPackages?: RegExp;
  /** By file name, or by `*` and an extension. Files in one folder describe one package, and the earlier file has the say. */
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
