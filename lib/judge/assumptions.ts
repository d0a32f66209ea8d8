/** What kibble took for granted about a line. A failure that could come from one of these is never a FAIL. */
import { posix } from "node:path";
import { isPackage } from "../plan/installs/choice.ts";
import { callsProject } from "../plan/project.ts";
import { sameSection } from "../plan/prose.ts";
import { databasesOf } from "../plan/services.ts";
import type { Call } from "../shell/command.ts";
import { wholeWord } from "../shell/flag_words.ts";
import { hasArgument } from "../shell/operands.ts";
import type { Case, Setting } from "./case.ts";
import { CRASH } from "./diagnoses/documented_failure.ts";
import { missedSettings, outsideConnects, unnamedInputs } from "./lacks.ts";

/** Those that the line rests on, whatever came of it. */
export function assumptionsOf({ line, ledger }: Pick<Case, "line" | "ledger">): string[] {
  return [...new Set([line.command.guess?.assumption ?? [], line.assumptions ?? [], ledger.assumedFor(line)].flat())];
}

/** Those that only matter once it has failed, or printed something else. */
export function doubtsAbout(found: Case, standsAlone = false): string[] {
  const { line, block, ledger, setting, evidence } = found;
  if (setting.install === "installing") return [];
  const usesProject = line.command.calls.some((call) => callsProject(call, setting.binaries));
  const skipped = ledger.skippedIn(block) ?? (usesProject ? ledger.missedSetUp ?? ledger.missedPlugIn : undefined);
  const settings = evidence.output.trim() === "" || /config|setting|log ?in|set ?up/i.test(evidence.output)
    ? missedSettings(found)
    : undefined;
  const unwritten = unwrittenBlockBefore(found);
  const asked = variableAskedFor(found);
  const misplaced = shownFileSoughtElsewhere(found);
  return [
    !standsAlone && skipped && `line ${skipped.line}, which did not do its work, does not matter`,
    usesProject && setting.install === "failed" && "it works without the documented install, which failed",
    ledger.inOtherTerminal.size > 0 && "the reader sets no variable again in the new terminal",
    unwritten && `the block on line ${unwritten} is not a file that it needs`,
    outsideConnects(found).length > 0 && "the host that it asked answers as it did for the author",
    evidence.code !== 0 && databasesOf(setting.document).some(({ isGuessed }) => isGuessed) &&
    "the database server needs no more set-up than kibble gave it",
    line.answers?.length && !found.hadTerminal && "it needs no terminal, though the page shows its questions",
    needsReadersCommits(found) && "the sandbox's one commit, with no changes, will do for the reader's repository",
    misplaced && `${misplaced} goes in this folder, though the line looked for it in another`,
    asked && `the reader has no more to do about ${asked}, which both the text and the error name`,
    settings && `it does not need the reader's ${settings}`,
    !standsAlone && standsInForReadersProject(found) && "the repository's folder will do for the reader's own project",
  ].filter((doubt) => typeof doubt === "string");
}

/** Git exits 129 for wrong usage. Any other failure depends on the repository, which is kibble's own unless the page made it. */
function needsReadersCommits({ line: { command: { calls } }, evidence, setting }: Case): boolean {
  return calls.length > 0 && calls.every(isGit) && evidence.code !== 129 && !makesRepository(setting);
}

/** A packaged tool was seen to run git, in a repository that is kibble's and not the page's. */
export function readsReadersCommits({ line, block, ledger, setting, repeat, evidence }: Case): boolean {
  return isPackage(setting.startedFrom) && !makesRepository(setting) && !ledger.followsWorkingVariant(line, block) &&
    line.command.calls.every((call) => callsProject(call, setting.binaries)) && !CRASH.test(evidence.output) &&
    (repeat?.accesses ?? []).some(({ call, errno, target }) => call === "exec" && !errno && target.endsWith("/git"));
}

function isGit({ program }: Call): boolean {
  return program === "git";
}

function makesRepository({ document }: Setting): boolean {
  return document.steps.flatMap(({ lines }) => lines)
    .some(({ command }) => command.calls.some((call) => isGit(call) && hasArgument(call, /^(?:init|clone)$/)));
}

/** A reader who installed a package is in a project of their own, but kibble is in the repository, and the line looked at it. */
export function standsInForReadersProject(found: Case): boolean {
  const { startedFrom, plan: { repository } } = found.setting;
  const isOurs = (path: string) => repository.files.has(path.slice(found.evidence.cwd.length + 1));
  const takesAllFiles = found.line.command.calls.some(({ args }) =>
    args.some(({ text }) => /^(?:\.\/)?\*$/.test(text))
  );
  return isPackage(startedFrom) && !found.ledger.followsWorkingVariant(found.line, found.block) &&
    (takesAllFiles ||
      unnamedInputs(found).some(({ call, errno, target }) =>
        errno === 0 ? call === "open" && isOurs(target) : found.evidence.code !== 0
      ));
}

/** Code or configuration just above the line, which the reader may have been meant to save. */
function unwrittenBlockBefore({ block, line, setting: { document } }: Case): number | undefined {
  if (!block || line.language) return undefined;
  const unwritten = new Set(document.excluded.filter(({ reason }) => reason === "source").map(({ line }) => line));
  return document.document.blocks.findLast((other) =>
    other.line < block.line && unwritten.has(other.line) && sameSection(other, block)
  )?.line;
}

/** A file that the page shows by its name alone is written where the line runs, which may not be where the tool reads it. */
function shownFileSoughtElsewhere(
  { repeat, line, evidence: { cwd }, setting: { document } }: Case,
): string | undefined {
  const accesses = repeat?.accesses ?? [];
  const shown = document.steps.flatMap(({ files }) => files).filter((file) => file.line < line.command.line);
  return shown.map(({ path }) => path).find((path) =>
    accesses.some(({ errno, target }) => errno !== 0 && posix.basename(target) === path) &&
    !accesses.some(({ target }) => posix.normalize(target) === `${cwd}/${path}`)
  );
}

/** The paragraph before the line speaks of a variable that no line sets, and so does its failure. */
function variableAskedFor({ block, evidence, ledger }: Case): string | undefined {
  const named = evidence.code !== 0 && block?.before.slice(-600).match(/\b[A-Z]+(?:_[A-Z\d]+)+\b/g) || [];
  return named.find((name) => !ledger.made.has(`$${name}`) && wholeWord(name).test(evidence.output));
}
