import type { PlannedLine } from "../plan/plan.ts";
import type { Manifest, Repository } from "../repo/repository.ts";
import type { Call, Command } from "../shell/command.ts";
import type { Driver } from "./driver.ts";
import type { Packer } from "./packer.ts";

/** The part of an ecosystem that only a run needs. Its scripts are bash, for the sandbox. */
export interface Toolkit {
  /** By the name of the language whose snippets each runs. */
  readonly drivers?: Readonly<Record<string, Driver>>;
  /** Packages the working tree, for `--source checkout`. */
  readonly pack?: Packer;
  /** What runs the program of a package that was added to the reader's project, which is not on PATH. */
  readonly launcher?: string;
  /** Under `--source checkout`, keeps a launcher from fetching the release. */
  launchInstalled?(line: PlannedLine, repository: Repository): PlannedLine;
  /** A script to run before a page's line that fetches dependencies, so that kibble's own set-up does not mislead it. */
  beforeFetching?(command: Command): string | undefined;
  /** The line that installs a manifest's programs from the repository's root. With `byName`, it needs the package packed. */
  buildLine?(manifest: Manifest): { readonly text: string; readonly byName?: boolean };
  /**
   * Makes an executable of each of these programs that a build has left in a folder as a file for its launcher.
   * Beside it stands that file, by the program's name and the file's extension.
   */
  wrapPrograms?(folder: string, names: readonly string[]): string;
  /** Without running it: a task that one of its programs is asked for and the repository lacks, or a verb that is left out. */
  unknownWord?(call: Call, place: LineSite): UnknownWord | undefined;
  /** For each of its task runners, what the name of a file of tasks matches. */
  readonly taskFiles?: Readonly<Record<string, RegExp>>;
  /** Prints something that changes with each release of a package. */
  releaseQuery?(module: string, repository: Repository): string;
  /** An install from git gives the URL in a flag, and its other words name packages at that URL. */
  readonly takesGitFlag?: boolean;
  /** For each program that adds a library to a project, the line that makes an empty project. */
  readonly newProject?: Readonly<Record<string, string>>;
  /** For each installer that docs take for granted and the image lacks, the script that puts it in `$scratch/bin`. */
  readonly installers?: Readonly<Record<string, (scratch: string, tree: string) => string>>;
  /** Folders under the home that its installers put programs in, and that a reader therefore has on PATH. */
  readonly userFolders?: readonly string[];
  /** Run in every new shell. */
  readonly environment?: readonly string[];
  /** Run only in a container: they undo the ways in which the official image differs from a reader's machine. */
  readonly imageRepairs?: readonly string[];
  /** Variables that name a file of trusted certificates. */
  readonly caVariables?: readonly string[];
  /** Adds those of `$SSL_CERT_FILE` to a store of its own, in a container. It takes seconds, so only its own projects get it. */
  readonly trustCertificates?: string;
  /** Variables that make its tools give up at once when there is no network. */
  readonly offline?: Readonly<Record<string, string>>;
  /** Variables that cap the number of jobs that a build starts. */
  readonly jobVariables?: readonly string[];
  readonly caches?: Caches;
}

/** What an install leaves that a snapshot can do without. */
export interface Caches {
  /** The programs whose lines would be slower without them. */
  readonly users: RegExp;
  /** Paths that are safe to delete, since the tool makes them again. */
  readonly built?: string;
  /** The same, as long as there is a network. */
  readonly downloaded?: string;
}

/** Where a page has a line run. */
export interface LineSite {
  readonly repository: Repository;
  /** The folder of the checkout. Undefined where the line may be about the reader's own project. */
  readonly folder?: string;
}

export interface UnknownWord {
  readonly word: string;
  readonly detail: string;
  readonly meant?: string;
}
