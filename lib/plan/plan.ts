import type { Block, Document } from "../docs/document.ts";
import type { Repository, Toolchain } from "../repo/repository.ts";
import type { Command } from "../shell/command.ts";
import type { Visit } from "./addresses.ts";
import type { Exclusion, Skip } from "./reasons.ts";
import type { LeftOut } from "../docs/select.ts";
import type { StandIn } from "./stand_ins.ts";

/** One of `INSTALL_KINDS`. */
export type InstallKind = string;

/** What kibble would do with a repository, decided without running anything. */
export interface RepositoryPlan {
  /** In a shard, a digest of which document went to which. */
  readonly deal?: string;
  readonly repository: Repository;
  /** Every document that is read, the README first. Those outside the user's PATH only lend their installs and mentions. */
  readonly documents: readonly DocumentPlan[];
  /** The commands that the project provides, as far as can be told before installing it. */
  readonly binaries: readonly string[];
  /** How the README introduces the project. */
  readonly introduction: string;
  readonly warnings: readonly string[];
  readonly leftOut?: readonly LeftOut[];
}

export interface DocumentPlan {
  readonly document: Document;
  /** The user asked for this document to be checked. */
  readonly selected: boolean;
  /** Why it is not selected after all. The others get the verdicts that they would have had beside it. */
  readonly setAside?: "unchanged" | "other-shard";
  /** Set for `DOC:LINE`: `steps` end with that line's block. */
  readonly upToLine?: number;
  /** Where its session starts, relative to the repository; "" is the root. */
  readonly folder: string;
  /** Its session starts in an empty folder instead, for the reader's own project. */
  readonly startsEmpty?: boolean;
  /** The pages that a reader follows first, in order. Their steps run again before its own, and are not reported again. */
  readonly continues?: { readonly pages: readonly string[]; readonly steps: readonly Step[] };
  readonly installs: readonly DocumentedInstall[];
  readonly steps: readonly Step[];
  readonly excluded: readonly Excluded[];
}

export type Install = DocumentedInstall | FallbackBuild;

/** One documented way to get the project. */
export interface DocumentedInstall extends InstallSteps {
  readonly undocumented?: undefined;
  /** The line that installs or clones. */
  readonly line: number;
  /** A second way to build, taken only if the first is skipped. */
  readonly standby?: boolean;
}

/** kibble's own build of the checkout, which stands on no line of a document. */
export interface FallbackBuild extends InstallSteps {
  readonly undocumented: true;
  readonly line?: never;
  readonly standby?: never;
}

interface InstallSteps {
  readonly kind: InstallKind;
  readonly doc: string;
  readonly cmd: string;
  /** All that runs, in order: prerequisites, that line, and the rest of a recipe. */
  readonly lines: readonly PlannedLine[];
  readonly toolchain: Toolchain;
  /** The packages, module paths, formulas or URL that it names, as written. */
  readonly modules: readonly string[];
  /** It installs this repository's own project. */
  readonly own: boolean;
  /** Debian packages that the document says it needs. */
  readonly packages: readonly string[];
  readonly skip?: Skip;
}

/** A block with something to do. */
export interface Step {
  /** `b1` is the document's first block. */
  readonly id: string;
  readonly heading: string;
  readonly block: Block;
  /** Set in a tab that is followed in a session of its own, as an alternative to the first. */
  readonly route?: number;
  /** Each is created before the lines that follow it. */
  readonly files: readonly ShownFile[];
  readonly lines: readonly PlannedLine[];
}

export interface ShownFile {
  /** As the document names it: relative to the shell's folder, absolute, or under `~`. */
  readonly path: string;
  readonly contents: string;
  readonly line: number;
  /**
   * A `whole` replaces what the session made before, and `append` and `patch` change it. An `addition` is a file of its
   * own where there is none. Otherwise it, like an `excerpt`, is merged into code, and into nothing else.
   */
  readonly part: "whole" | "append" | "patch" | "addition" | "excerpt";
  readonly isCode?: boolean;
  /** It is a new program under a name that the page has used before. */
  readonly replaces?: boolean;
  /** Set when its name or its contents are kibble's guess. */
  readonly assumption?: string;
}

export type PlannedLine = ShellLine | Snippet;

export interface ShellLine extends Runnable, ShellOnly {
  readonly language?: undefined;
}

/** A block in another language than shell. */
export interface Snippet extends Runnable, Partial<Record<keyof ShellOnly, never>> {
  readonly language: string;
}

interface Runnable {
  /** For a snippet: the whole block as one command, with no calls. */
  readonly command: Command;
  /** What is sent to the shell: the command's text after the config's substitutions. */
  readonly run: string;
  readonly skip?: Skip;
  /** A marker or the config said to run it. */
  readonly forced?: boolean;
  /** A marker or the config says that it may exit with an error. */
  readonly nonzeroOk?: boolean;
  /** It installs, builds, calls or imports the project, or runs one of its files. */
  readonly usesProject?: boolean;
  readonly exactOutput?: boolean;
  /** Output shown in the next block, which may be that of this line's whole block. */
  readonly outputBlock?: Block;
  readonly background?: boolean;
  readonly readyLog?: string;
  readonly timeoutSeconds?: number;
  readonly stdin?: string;
  /** Made before it runs, where nothing is there yet. */
  readonly standIns?: readonly StandIn[];
  /** What planning took for granted, beyond its being a command. */
  readonly assumptions?: readonly string[];
}

interface ShellOnly {
  readonly terminal?: boolean;
  /** What may have been typed at its prompts. Each is typed only if the program stops at that prompt. */
  readonly answers?: readonly Answer[];
  /** Its `answers` are whole lines, typed at the prompt of a REPL or a subshell. */
  readonly hasInnerPrompt?: boolean;
  readonly httpStatus?: number;
  /** It stands for the reader opening an address that the prose gives. */
  readonly visits?: Visit;
}

export interface Answer {
  /** "" matches any prompt. */
  readonly prompt: string;
  readonly text: string;
}

export interface Excluded {
  readonly line: number;
  readonly endLine: number;
  readonly reason: Exclusion;
}
