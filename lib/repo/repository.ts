import type { Config } from "./config/config.ts";

/** The name of an ecosystem's image. `base` has compilers and common tools, and no language of its own. */
export type Toolchain = string;

/** A working tree, as a fresh clone would hold it. Paths are relative to its root, with `/`. */
export interface Repository {
  /** The folder's name. */
  readonly name: string;
  /** The absolute path on the host. */
  readonly root: string;
  /** Every file and link that is sent to a sandbox. */
  readonly files: ReadonlySet<string>;
  /** Every folder that holds one of them, at any depth. */
  readonly folders: ReadonlySet<string>;
  /** What git's index says a file is, on a file system that cannot hold executable bits or links. */
  readonly indexModes?: ReadonlyMap<string, IndexMode>;
  /** Those that git has checked out with CRLF, as it does on Windows, and that a reader on Linux gets with LF. */
  readonly checkedOutAsCrlf?: ReadonlySet<string>;
  /** The files that `read` has found not to be UTF-8. */
  readonly notUtf8?: Set<string>;
  readonly identity: Identity;
  /** Shallowest first. */
  readonly manifests: readonly Manifest[];
  readonly config: Config;
  /**
   * The text of one of `files`, without its BOM and with its own line ends. Undefined for any other path, and for a
   * link that leads outside `files`. Throws a Problem past the size limit of a document.
   */
  read(path: string): string | undefined;
  /** The other one of `files` that this one is a link to. */
  linkTarget?(path: string): string | undefined;
}

export type IndexMode = "plain" | "executable" | "link";

export interface Identity {
  readonly inGit: boolean;
  /** Where the project lives, from its remotes and manifests, in the form that `canonicalUrl` gives. */
  readonly urls: readonly string[];
  readonly branch?: string;
  /** The nearest tag. */
  readonly tag?: string;
}

/** A package that the repository defines. */
export interface Manifest {
  readonly path: string;
  /** "" at the root. */
  readonly folder: string;
  readonly toolchain: Toolchain;
  /** The name it is published under; in Go, the module path. */
  readonly name?: string;
  readonly version?: string;
  /** The commands it installs, as far as the manifest and the folder layout tell. */
  readonly binaries: readonly string[];
  /** The toolchain versions it asks for, as written: `1.22`, `>=18`, `>=3.9,<3.13`. */
  readonly requires?: string;
  /** The names of package.json's scripts. */
  readonly scripts: readonly string[];
}

/** One repository, and the parts of it that the user named. */
export interface Target {
  readonly repository: Repository;
  /** Folders ("" is the root) and documents. With `line`, the document is read up to that line's block. */
  readonly scopes: readonly Scope[];
}

export interface Scope {
  readonly path: string;
  readonly line?: number;
}
