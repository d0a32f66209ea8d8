import type { Block } from "../docs/document.ts";
import type { PlannedLine, ShownFile } from "../plan/plan.ts";
import { callsProject } from "../plan/project.ts";
import type { Command } from "../shell/command.ts";
import { looksLikeFile, mentionedPaths, operands, tidyPath, writtenPaths } from "../shell/operands.ts";
import type { Verdict } from "./case.ts";
import { sameSection } from "../plan/prose.ts";
import { Past } from "./snippets/past.ts";

/** An earlier line that did not do its work. */
export interface Cause {
  readonly line: number;
  readonly failed: boolean;
  /** At the root of it is this file, which the reader brings. */
  readonly input?: string;
}

/** Subcommands that leave state behind for later ones. */
const SETS_UP =
  /^(?:init\w*|new|create|add|insert|import|load|push|set|config\w*|setup|login|auth|start|up|serve|install|generate|build|migrate|register|enable|use|connect|index|sync)$/;
const IRRELEVANT = new Set(["other-platform", "synopsis", "alternative", "development", "destructive", "shell-setup"]);

/** What a session's earlier lines did and failed to do. It tells a line's own fault from one that it inherits. */
export class Ledger {
  /** Paths, and `$NAME`s, that a documented step made. */
  readonly made = new Set<string>();
  /** The programs that have run, and so may have left something behind. */
  readonly programs = new Set<string>();
  /** Paths and `$NAME`s that are not as the document means them to be. */
  readonly spoiled = new Map<string, Cause>();
  /** Each fault already reported, by what it said. */
  readonly reported = new Map<string, Cause>();
  /** While a block for a new terminal runs: the variables that only the first terminal has. */
  readonly inOtherTerminal = new Set<string>();
  /** The last set-up step of the project's tool that did not happen. */
  missedSetUp?: Cause;
  /** The last install of something else that did not happen. */
  missedInstall?: Cause;
  /** The last such install that may have been a plug-in, which brings flags and subcommands. */
  missedPlugIn?: Cause;
  /** The last server that was not started. */
  missedServer?: Cause;
  /** The last `cd` that did not happen, and its block. */
  missedCd?: Cause & { readonly block?: Block };
  /** The last line of the current block that did not do its work. */
  missedInBlock?: Cause & { readonly block?: Block };
  /** The last line that was skipped though a reader would have run it. */
  #lastSkipped?: Cause & { readonly block: Block };
  /** The last line that passed, and its block. */
  #lastPassed?: { readonly command: Command; readonly block?: Block };
  /** For each path or `$NAME`, the assumptions under which it was made. */
  readonly #assumed = new Map<string, readonly string[]>();
  readonly #pasts = new Map<string, Past>();

  constructor(private readonly binaries: ReadonlySet<string>, variables: Iterable<string>) {
    for (const name of variables) this.made.add(`$${name}`);
  }

  /** The names that earlier snippets gave to one toolchain's interpreter. */
  pastOf(toolchain: string): Past {
    if (!this.#pasts.has(toolchain)) this.#pasts.set(toolchain, new Past());
    return this.#pasts.get(toolchain)!;
  }

  noteFile({ path, line, assumption, part }: ShownFile, written: boolean): void {
    // Code that lacks one edit is still run by whatever loads its folder.
    if (!written && part !== "whole" && this.made.has(tidyPath(path))) {
      this.#assumed.set(tidyPath(path), [
        `the change on line ${line}, which could not be applied to ${path}, does not matter`,
      ]);
    } else if (assumption) this.#assumed.set(tidyPath(path), [assumption]);
    else this.#assumed.delete(tidyPath(path));
    if (written) this.#make(tidyPath(path));
    else this.spoiled.set(tidyPath(path), { line, failed: false });
  }

  note(planned: PlannedLine, block: Block | undefined, verdict: Verdict, absent: readonly string[] = []): void {
    const { command } = planned;
    const products = [...writtenPaths(command), ...command.defines.map((name) => `$${name}`)];
    if (!planned.skip) command.calls.forEach((call) => this.programs.add(call.program));
    const entersFolder = command.calls.some((call) => call.program === "cd");
    if (verdict.status === "PASS" || verdict.status === "DRIFT") {
      command.defines.forEach((name) => this.inOtherTerminal.delete(name));
      const inherited = this.causeBehind(planned);
      products.forEach((thing) => inherited ? this.spoiled.set(thing, inherited) : this.#make(thing));
      products.forEach((thing) => this.#assumed.set(thing, verdict.assumptions ?? []));
      if (entersFolder) this.missedCd = undefined;
      this.#lastPassed = { command, block };
      return;
    }
    const cause = { line: command.line, failed: verdict.status !== "SKIP" || verdict.reason === "depends-on-failed" };
    if (verdict.status !== "SKIP" && verdict.detail && !verdict.wants) this.reported.set(verdict.detail, cause);
    if (planned.skip && IRRELEVANT.has(planned.skip.reason) && !/^(?:docker|podman)/.test(command.text)) {
      return products.filter((thing) => !this.made.has(thing)).forEach((thing) => this.spoiled.set(thing, cause));
    }
    const own = command.calls.filter((call) => callsProject(call, this.binaries));
    const verbs = own.flatMap((call) => operands(call).slice(0, 2));
    const touched = planned.skip || verbs.some((verb) => SETS_UP.test(verb))
      ? mentionedPaths(command).filter(looksLikeFile)
      : [];
    // A missing input stays the reader's own, even once some tool has made an empty one.
    const lacking = [...absent.filter(looksLikeFile), ...touched.filter((path) => !this.made.has(path))];
    for (const thing of [...products, ...lacking]) {
      const isInput = verdict.reason === "reader-input" && absent.includes(thing);
      if (!this.spoiled.has(thing)) this.spoiled.set(thing, isInput ? { ...cause, input: thing } : cause);
    }
    if (verbs.some((verb) => SETS_UP.test(verb))) this.missedSetUp = cause;
    if (
      !planned.language && /\b(?:install|add)\b/.test(command.text) &&
      /^(?:network|missing-tool|directive)$/.test(verdict.reason ?? "")
    ) {
      this.missedInstall = cause;
      if ([...this.binaries].some((name) => command.text.includes(name))) this.missedPlugIn = cause;
    }
    if (command.background || /\b(?:serve\w*|start|up|listen|run|dev)\b/.test(command.text)) this.missedServer = cause;
    if (entersFolder) this.missedCd = { ...cause, block };
    this.missedInBlock = { ...cause, block };
    if (block && !cause.failed && verdict.reason !== "fragment") this.#lastSkipped = { ...cause, block };
  }

  /** The last line that passed is in the same block, and starts with the same program and first word. */
  followsWorkingVariant({ command }: PlannedLine, block: Block | undefined): boolean {
    const last = this.#lastPassed;
    const startOf = ({ calls }: Command) => `${calls[0]?.program} ${calls[0]?.args[0]?.value.match(/[\w-]*/)}`;
    return last !== undefined && block !== undefined && last.block === block &&
      startOf(last.command) === startOf(command);
  }

  skippedIn(block: Block | undefined): Cause | undefined {
    return block && this.#lastSkipped && sameSection(this.#lastSkipped.block, block) ? this.#lastSkipped : undefined;
  }

  /** The assumptions behind the files, folders and variables that a line uses. A server may use any file. */
  assumedFor({ command, visits }: PlannedLine): string[] {
    if (this.#assumed.size === 0) return [];
    const used = [...mentionedPaths(command), ...command.reads.map((name) => `$${name}`)];
    return [...this.#assumed].filter(([thing]) => visits || used.some((path) => `${thing}/`.startsWith(`${path}/`)))
      .flatMap(([, assumptions]) => assumptions);
  }

  /** The earlier line that spoiled something which this one uses. */
  causeBehind({ command }: PlannedLine): Cause | undefined {
    const used = [
      ...mentionedPaths(command).flatMap((path) => [path, path.replace(/\/[^/]*$/, "")]),
      ...command.reads.map((name) => `$${name}`),
    ];
    return used.map((thing) => this.spoiled.get(thing)).find(Boolean);
  }

  /** The line that should have put in place a program which this one calls. A failed download leaves an empty file. */
  causeOfProgram({ command }: PlannedLine): Cause | undefined {
    return this.spoiled.entries().find(([path]) =>
      /(?:^|\/)s?bin\//.test(path) && command.calls.some(({ program }) => path.endsWith(`/${program}`))
    )?.[1];
  }

  #make(thing: string): void {
    this.made.add(thing);
    this.spoiled.delete(thing);
  }
}

export function because(cause: Cause, need: string): Verdict {
  if (cause.input) return { status: "SKIP", reason: "reader-input", detail: `${cause.input} is the reader's own file` };
  const detail = `${need} line ${cause.line}, which ${cause.failed ? "failed" : "was skipped"}`;
  return { status: "SKIP", reason: cause.failed ? "depends-on-failed" : "depends-on-skipped", detail };
}
