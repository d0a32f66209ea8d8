import { posix } from "node:path";
import { isMarkup } from "../docs/conventions.ts";
import type { Block, Document } from "../docs/document.ts";
import type { Language } from "../ecosystems/language.ts";
import type { StepRule } from "../repo/config/config.ts";
import { isManifest } from "../repo/manifests.ts";
import { routeTabs } from "./alternatives.ts";
import { skipDependents } from "./dependencies.ts";
import { joinSubshells } from "./inner_prompt.ts";
import { findInstalls } from "./installs/find.ts";
import { languageNamed, languageOf } from "./languages/mod.ts";
import { planSnippet } from "./languages/snippet.ts";
import { isToldToRun, linePlanner, substitute, substituted } from "./line.ts";
import { isPlainText } from "../shell/labels.ts";
import { commandsByBlock, linesLeftOver } from "./listing.ts";
import type { DocumentPlan, Excluded, PlannedLine, ShownFile, Step } from "./plan.ts";
import type { Project } from "./project.ts";
import { visitIn } from "./prose_steps/visits.ts";
import type { Exclusion } from "./reasons.ts";
import { fileRunBy, fileShownBy, filesShownByCat, placedAsUsed } from "./shown_files.ts";
import { withoutSystemNote } from "./transcript_notes.ts";
import { isOutputOf } from "./shown_output.ts";
import { isForContributors, isForProduction } from "./rules/development.ts";
import { withStepsInProse } from "./prose_steps/mod.ts";

const IMAGE = /\.(?:png|jpe?g|gif|svg|webp)$/i;

export interface Choice {
  readonly document: Document;
  readonly selected: boolean;
  /** Leave out the blocks after this line's. */
  readonly upToLine?: number;
}

export function planDocument(choice: Choice, project: Project, usedRules: Set<StepRule>): DocumentPlan {
  const { selected } = choice;
  const { repository } = project;
  const document = withStepsInProse(choice.document, project);
  const { steps: stepRules, substitutions } = repository.config.examples;
  const folder = startingFolder(document.path, project);
  const planLine = linePlanner(document.path, stepRules, usedRules);

  const isForced = (line: string, block: Block) =>
    !languageOf(block) && (block.directives.run === true || isToldToRun(line, document.path, stepRules));
  const byBlock = commandsByBlock(document.blocks, project, isForced);
  const isOnlySetUp = document.blocks.every((block, index) =>
    isForContributors(block) || isForProduction(block) || byBlock[index].length === 0 && !languageOf(block)
  );
  const fileOf = (index: number): ShownFile | undefined => {
    const after = document.blocks.slice(index + 1, index + 8);
    const untilCode = after.findIndex((block) =>
      languageOf(block) && languageOf(block) === languageOf(document.blocks[index])
    );
    const next = byBlock.slice(index + 1, index + 1 + (untilCode < 0 ? 3 : Math.min(3, untilCode))).flat();
    const shown = fileShownBy(document.blocks[index], byBlock[index], project.names);
    const file = shown && !document.blocks[index].directives.file
      ? placedAsUsed(shown, next[0], `${document.blocks[index - 1]?.before} ${document.blocks[index].before}`)
      : shown ?? fileRunBy(document.blocks[index], next, repository);
    return file && { ...file, contents: substituted(file.contents, substitutions) };
  };
  const read = byBlock.map((commands, index) => {
    const block = document.blocks[index];
    const file = commands.some(({ text }) => isForced(text, block)) ? undefined : fileOf(index);
    const siblings = file
      ? []
      : joinSubshells(commands, block, project).map((command) => substitute(withoutSystemNote(command), substitutions));
    return { block, file, situations: siblings.map((command) => ({ command, block, siblings, project, isOnlySetUp })) };
  });
  const all = read.flatMap(({ situations }) => situations);
  const { installs, taken } = findInstalls(all, { document, folder, project, planLine });
  const commands = all.map(({ command }) => command);
  const catted = filesShownByCat(commands);

  const steps: Step[] = [];
  const excluded: Excluded[] = [];
  let lastLanguage: Language | undefined;
  read.forEach(({ block, file, situations }, index) => {
    const examples = situations.filter(({ command }) => !taken.has(command));
    const shell = examples.map((situation) => visitIn(block, planLine(situation)));
    const files = file ? [file] : shell.flatMap((line, at) => line.skip ? [] : catted.get(examples[at].command) ?? []);
    const previous = steps.at(-1);
    const last = previous?.block === document.blocks[index - 1] ? previous?.lines.at(-1) : undefined;
    const isOutput = situations.length === 0 && !file && last && !last.command.shown &&
      isOutputOf(block, previous!.block) && !isCode(block);
    const isInstall = installs.some(({ doc, line }) =>
      doc === block.doc && block.line <= line && line <= block.endLine
    );
    const snippet = situations.length === 0 && !isOutput && !isInstall &&
      planSnippet({ block, file, commands, project, lastLanguage }, planLine);
    if (snippet) lastLanguage = languageNamed(snippet.language);
    const lines = snippet ? [snippet] : shell;
    if (isOutput) {
      steps[steps.length - 1] = { ...previous!, lines: previous!.lines.with(-1, { ...last, outputBlock: block }) };
    }
    if (lines.length > 0 || file) {
      steps.push({ id: `b${index + 1}`, heading: block.headings.at(-1) ?? "", block, files, lines });
    }
    if (situations.length > 0) {
      const leftOver = linesLeftOver(block, situations.map(({ command }) => command));
      excluded.push(...leftOver.map((run) => ({ ...run, reason: "output" as const })));
    }
    if (lines.length > 0) return;
    const reason = file
      ? "file"
      : situations.length > 0 || isInstall
      ? "install"
      : isOutput
      ? "output"
      : exclusionOf(block);
    excluded.push({ line: block.line, endLine: block.endLine, reason });
  });

  // A finding may stand on the output that follows a block, or on the fence that opens one.
  const limit = choice.upToLine ?? Infinity;
  const inReach = (item: { line: number }) => item.line <= limit + 1;
  const reach = steps.findLastIndex((step) => step.block.doc === document.path && inReach(step.block));
  const kept = choice.upToLine === undefined ? steps : steps.slice(0, reach + 1);
  return {
    document: choice.document,
    selected,
    upToLine: choice.upToLine,
    folder,
    installs,
    steps: skipDependents(routeTabs(unlessOnlyVariables(kept)), repository),
    excluded: excluded.filter(inReach),
  };
}

/** Setting a variable always works, so a page that does nothing else has not been verified. */
function unlessOnlyVariables(steps: readonly Step[]): readonly Step[] {
  const isIdle = ({ command, skip, forced, language }: PlannedLine) =>
    skip || !forced && !language && command.defines.length > 0 && command.calls.length === 0;
  if (!steps.every(({ lines }) => lines.every(isIdle))) return steps;
  const skip = { reason: "fragment", detail: "it only sets a variable, which no line of the page uses" } as const;
  return steps.map((step) => ({ ...step, lines: step.lines.map((line) => line.skip ? line : { ...line, skip }) }));
}

/** A README speaks from its own folder, unless it only introduces the documentation. Any other page speaks from its package's. */
function startingFolder(path: string, { repository }: Project): string {
  const folder = posix.dirname(path);
  const isReadme = /^readme\b/i.test(posix.basename(path));
  const isPackagesManifest = (file: string) => posix.dirname(file) === folder && isManifest(posix.basename(file));
  if (isReadme && folder !== "." && repository.files.values().some(isPackagesManifest)) return folder;
  if (isReadme && !/(?:^|\/)(?:\.|\.github|docs?)$/.test(folder)) {
    const isIndexPage = /(?:^|\/)docs?\//.test(folder) &&
      ![...repository.files].some((file) => file.startsWith(`${folder}/`) && !isMarkup(file) && !IMAGE.test(file));
    if (!isIndexPage) return folder;
  }
  const owner = folder.match(/^(.+)\/docs?(?:\/|$)/)?.[1];
  return repository.manifests.some((manifest) => manifest.folder === owner && manifest.binaries.length > 0)
    ? owner!
    : "";
}

/** Results are often labelled with the snippet's language, and prose that speaks of a result often leads into more code. */
function isCode(block: Block): boolean {
  return languageOf(block) !== undefined && !block.directives.output &&
    block.lines.some((line) =>
      /^(?:>>>|(?:import|from|const|let|var|def|class|function|for|with|await|package|use|fn) |[\w.]+ = |[a-z_][\w.]*\()/
        .test(line)
    );
}

function exclusionOf(block: Block): Exclusion {
  const text = block.lines.filter((line) => line.trim() && !/^\s*#/.test(line));
  if (text.length === 0) return "comment";
  if (text.slice(0, 5).some((line) => /^\s*(?:usage\b|synopsis\b|--?[a-z])/i.test(line))) return "synopsis";
  return isPlainText(block) || block.directives.output || /^(?:ba|z)?sh(?:ell)?$/.test(block.language)
    ? "output"
    : "source";
}
