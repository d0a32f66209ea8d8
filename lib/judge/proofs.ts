/** Decides what becomes of a line that looks at fault. Only a proof makes it a FAIL. */
import { posix } from "node:path";
import { isMadeUp, isStandIn } from "../plan/placeholders.ts";
import { callsProject } from "../plan/project.ts";
import { nearest } from "../repo/nearest.ts";
import type { Call } from "../shell/command.ts";
import { wholeWord } from "../shell/flag_words.ts";
import { hasArgument, mentionedPaths, operands, tidyPath } from "../shell/operands.ts";
import { dependsOnMachine } from "../shell/well_known.ts";
import { assumptionsOf, doubtsAbout, readsReadersCommits, standsInForReadersProject } from "./assumptions.ts";
import { type Case, type Faulty, isFaulty, skipped, type Verdict } from "./case.ts";
import { mentionsFile, NOT_THERE, readsKeyboard, seenLack, unnamedInputs } from "./lacks.ts";
import { because } from "./ledger.ts";
import { fetchesLocally, notCompared, shownFor } from "./output/shown.ts";
import { placeInShownCode } from "./shown_code.ts";
import { isLabelledOld } from "./snippets/intent.ts";

/** These say only that the line failed. Any other reason has already named what is missing, and whose fault that is. */
const UNEXPLAINED = new Set(["exit-code", "hidden-failure", "error-output", "snippet-error"]);

export function prove(found: Case, verdict: Verdict): Verdict {
  const assumptions = [...assumptionsOf(found), ...verdict.assumptions ?? []];
  const weighed = verdict.status === "DRIFT"
    ? verdict.reason === "stale-output" ? proveStale(found, verdict, assumptions) : verdict
    : isFaulty(verdict) && verdict.status !== "TIMEOUT"
    ? proveFault(found, verdict, assumptions)
    : verdict;
  return weighed.assumptions?.length
    ? weighed
    : { ...weighed, assumptions: assumptions.length > 0 ? assumptions : undefined };
}

function proveFault(found: Case, verdict: Faulty, assumptions: readonly string[]): Verdict {
  const { line, repeat } = found;
  const { proof: _, wants: __, ...facts } = verdict;
  const { guess } = line.command;
  const repaired = verdict.wants?.kind === "again" ? verdict.wants.repaired : withFix(found, verdict);
  if (repeat?.repairWorked && verdict.status !== "GAP") return { ...facts, status: "FAIL", proof: "repair" };
  const mayBeRepaired = !repeat && repaired !== undefined && verdict.status !== "GAP";
  const again = { wants: { kind: "again", repaired } } as const;
  if (guess?.level === "doubtful") {
    const skip = skipped("unverified", `it may not be a command, and it did not work: ${verdict.detail}`);
    return mayBeRepaired && verdict.reason === "unknown-command" ? { ...skip, ...again } : skip;
  }
  if (found.block && !line.forced && isLabelledOld(found.block)) {
    return skipped("alternative", `its block is labelled as old usage: ${verdict.detail}`);
  }
  // Prose has no flags, so a refused one shows that the line is a command.
  const isMisread = guess !== undefined && verdict.reason !== "unknown-flag" && verdict.reason !== "unknown-command" ||
    verdict.proof === "rejected" && found.ledger.assumedFor(line).length > 0;
  if (verdict.status === "GAP" || verdict.status === "FAIL" && !isMisread) return verdict;
  const suspect: Verdict = { ...facts, status: "SUSPECT" };
  if (!repeat) return { ...suspect, ...again };

  const isUnexplained = UNEXPLAINED.has(verdict.reason);
  const lack = isUnexplained
    ? seenLack(found) ?? unfinishedRecipe(found) ?? readersMachine(found) ?? readersOwn(found)
    : undefined;
  if (lack) return lack;
  const doubts = [
    ...assumptions,
    ...isUnexplained || verdict.reason === "http-status" ? [...doubtsAbout(found), ...doubtsAboutError(found)] : [],
  ];
  return doubts.length > 0 ? { ...suspect, assumptions: doubts } : {
    ...facts,
    status: "FAIL",
    proof: "self-contained",
  };
}

function withFix({ line }: Case, { fix }: Verdict): string | undefined {
  const applies = fix && !fix.output && !line.language && line.run.includes(fix.find);
  return applies ? line.run.replace(fix.find, () => fix.replace) : undefined;
}

/** The words of the line that its error repeats. */
function valuesInError({ line: { command }, evidence }: Case, error = evidence.output): string[] {
  const said = new Set(error.split(/[\s'"`‘’“”,:;()[\]=]+|\.(?=\s|$)/));
  return command.calls.flatMap((call) => call.args).map(({ value }) => value.replace(/^--?[\w-]+=/, ""))
    .filter((value) => value.length > 1 && !value.startsWith("-") && said.has(value));
}

function hasOwnInput({ line: { command }, setting, ledger }: Case): boolean {
  return command.calls.some((call) => call.piped || call.redirects.some(({ direction }) => direction === "heredoc")) ||
    mentionedPaths(command).some((path) => setting.plan.repository.files.has(path) || ledger.made.has(path));
}

/** The page shows several lines, and today's output has few of their words. */
function isUnlikeShown(found: Case): boolean {
  const { shown, output } = shownFor(found) ?? {};
  if (!shown || shown.lines.length < 3) return false;
  const wordsOf = (text = "") => new Set(text.toLowerCase().match(/[a-z][\w-]+/g));
  const wanted = wordsOf(shown.lines.join("\n"));
  return wanted.intersection(wordsOf(output)).size < wanted.size * 0.6;
}

/** The page's own recipe had to be given up, so the project is not as the reader would have it. */
function unfinishedRecipe({ line, setting: { install, startedFrom, document } }: Case): Verdict | undefined {
  const recipe = document.installs.find(({ kind, skip }) =>
    !skip && (kind === "git-clone" || kind === "checkout-build")
  );
  return install === "skipped" && !startedFrom && line.usesProject && recipe
    ? because({ line: recipe.line, failed: false }, "it needs the set-up from")
    : undefined;
}

/** In `lsblk | tool`, another program reports on the machine, and has nothing to say of this one. */
function readersMachine({ line: { command }, evidence, setting, ledger }: Case): Verdict | undefined {
  const [source, ...rest] = command.calls;
  const isKnown = (path: string) => setting.plan.repository.files.has(tidyPath(path)) || ledger.made.has(path);
  const feedsProject = source?.pipedTo !== undefined && !callsProject(source, setting.binaries) &&
    rest.some((call) => call.piped && callsProject(call, setting.binaries));
  if (!feedsProject || !evidence.pipelines[0]?.[0] || source.redirects.length > 0) return undefined;
  const words = source.args.map(({ value }) => value);
  const isMisused = words.some((word) => word.startsWith("-") && mentionsFile(evidence.stderr, word));
  return isMisused || [source.program, ...words].some(isKnown)
    ? undefined
    : skipped("reader-input", `its input is what ${source.program} says of the reader's machine`);
}

function readersOwn(found: Case): Verdict | undefined {
  const { line: { command }, evidence, setting, ledger } = found;
  const standIn = valuesInError(found).find((value) => isStandIn(value) && isMadeUp(value) && !ledger.made.has(value));
  if (standIn) return skipped("placeholder", `${standIn} stands for one of the reader's`);
  if (placeInShownCode(found)) return undefined;
  if (readsReadersCommits(found)) {
    return skipped("needs-git-history", "it asks git about the reader's repository, and the sandbox has one commit");
  }
  if (!standsInForReadersProject(found)) return undefined;
  const file = unnamedInputs(found).find(({ target }) =>
    mentionsFile(evidence.output, target) && /\./.test(posix.basename(target))
  );
  return file || !command.calls.some((call) => callsProject(call, setting.binaries))
    ? skipped(
      "reader-input",
      `it works on the reader's own project${file ? `, with its ${posix.basename(file.target)}` : ""}`,
    )
    : undefined;
}

/** The line asks for the very name that a manifest gives, so a mirror that lacks it is as likely as a page that is wrong. */
function isUnknownToRegistry({ line: { command }, evidence, setting }: Case): boolean {
  const words = command.calls.flatMap(operands);
  const name = setting.plan.repository.manifests.find(({ name }) => name && words.includes(name))?.name;
  return name !== undefined &&
    evidence.output.split("\n").some((text) =>
      /\b404\b/.test(text) && text.replace("%2f", "/").trimEnd().endsWith(`/${name}`)
    );
}

function doubtsAboutError(found: Case): string[] {
  const { line: { command }, evidence, setting } = found;
  const tag = setting.install === "installing" && command.text.match(/\w@([a-z]+)\b(?!\.[a-z]|[:/])/)?.[1];
  if (tag && tag !== "latest" && !nearest(tag, ["latest"])) {
    return [`the registry's ${tag} tag is as the maintainers left it`];
  }
  if (setting.install === "installing") {
    return isUnknownToRegistry(found) ? ["the registry in use carries every release"] : [];
  }
  if (found.line.language) return [];
  const value = !hasOwnInput(found) &&
    valuesInError(found, evidence.output.split("\n").filter((text) => NOT_THERE.test(text)).join("\n")).at(-1);
  const own = command.calls.filter((call) => callsProject(call, setting.binaries));
  const mayBeResult = own.length > 0 && !own.some((call) => call.chained) && evidence.code !== 0 &&
    evidence.stdout.trim() !== "" && !/[a-z]{3}/i.test(evidence.stderr) && !/error|usage|fatal/i.test(evidence.stdout);
  const sought = own.length === 0 &&
    unnamedInputs(found).find(({ errno, target }) =>
      errno !== 0 && mentionsFile(evidence.output.toLowerCase(), target.toLowerCase())
    );
  const foreign = !found.line.usesProject && own.length === 0 && !hasOwnInput(found) &&
    command.calls.find((call) =>
      dependsOnMachine(call.program) && !found.ledger.made.has(`$${call.program}`) && !fetchesLocally(call) &&
      !hasArgument(call, /:\/\//)
    );
  return [
    foreign &&
    `${foreign.program}, which is given nothing of the project's, has here all that it has on the reader's machine`,
    own.some((call) => onlyShowsFlags(call, evidence.output)) &&
    "it is a whole command, and does not only show some flags",
    readsKeyboard(found) && "the reader is not meant to type or pipe its input",
    sought && `it is meant for this folder, which has no ${posix.basename(sought.target)}`,
    value && `${value} is not something that only the reader has`,
    mayBeResult && `exit code ${evidence.code} is not how this tool reports what it found`,
  ].filter((doubt) => typeof doubt === "string");
}

/** The call has nothing but flags and their values, and is answered with a usage screen that lists them all. */
function onlyShowsFlags({ args }: Call, output: string): boolean {
  const isFlag = (at: number) => args[at]?.value.startsWith("-");
  return args.length > 0 && /^usage:/im.test(output) &&
    !/^\S.*\b(?:error|invalid)\b|^(?:error|invalid)/im.test(output) &&
    args.every(({ value }, at) => isFlag(at) ? wholeWord(value.split("=")[0]).test(output) : isFlag(at - 1));
}

/** Shown output is stale only if it is the project's own, and rests on no guess. The loop sees to it that it is the same twice. */
function proveStale(found: Case, verdict: Verdict, assumptions: readonly string[]): Verdict {
  if (assumptions.length > 0) return notCompared(`kibble assumed that ${assumptions[0]}`);
  if (!hasOwnInput(found) && isUnlikeShown(found)) {
    return notCompared("it seems to describe the author's own machine or data");
  }
  if (!found.repeat) return { ...verdict, wants: { kind: "again" } };
  const lack = seenLack(found);
  if (lack) return notCompared(`it depends on the machine: ${lack.detail}`);
  const asksForHelp = found.line.command.calls.some((call) => hasArgument(call, /^(?:-h|--help)$/));
  const [doubt] = doubtsAbout(found, hasOwnInput(found) || asksForHelp);
  return doubt ? notCompared(`kibble cannot be sure that ${doubt}`) : verdict;
}
