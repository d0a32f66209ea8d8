import { posix } from "node:path";
import { clonedUrl } from "../plan/installs/clone.ts";
import { isStandIn, SAMPLE_FOLDER } from "../plan/placeholders.ts";
import { callsProject } from "../plan/project.ts";
import { leadIn, sameSection, surroundings } from "../plan/prose.ts";
import { nearest } from "../repo/nearest.ts";
import type { Command } from "../shell/command.ts";
import { looksLikeFile, mentionedPaths, operands, tidyPath, writtenPaths } from "../shell/operands.ts";
import { swapsOf } from "../shell/well_known.ts";
import type { Case } from "./case.ts";

/** Why a missing file is the author's to provide, and what they may have meant. */
export interface Claim {
  readonly why: string;
  readonly meant?: string;
  readonly guess?: boolean;
}

/** A missing path, and what there is instead. Paths start from the document's folder. */
interface Search extends Case {
  readonly path: string;
  readonly commands: readonly Command[];
  readonly tracked: readonly string[];
  readonly folders: readonly string[];
}

const SHIPS_PROGRAM = /\bwith an? [^,]{0,40}\b(?:tool|program|executable|binary|utility|CLI)\b/i;
const SHIPPED = /\b(?:included|bundled|ships?|shipped|provided|comes with|in (?:this|the) repo\w*)\b/i;
const TEMPLATE = /[._-](?:example|sample|template|dist|defaults?)\b/;
const MAKES = /^(?:build|create|init|new|generate|gen|index|export|save|write|dump|keygen|scaffold)$/;
const NEARBY_LINES = 40;

/** Undefined when the file is the reader's own, as `photo.jpg` is. */
export function authorsClaim(path: string, found: Case): Claim | undefined {
  const { plan: { repository }, document: { folder, steps, installs } } = found.setting;
  const fromFolder = (paths: Iterable<string>) =>
    [...paths].map((known) => folder ? posix.relative(folder, known) : known);
  const search: Search = {
    ...found,
    path,
    commands: [...installs, ...steps].flatMap(({ lines }) => lines).map(({ command }) => command),
    tracked: fromFolder(repository.files),
    folders: fromFolder(repository.folders),
  };
  if (search.tracked.includes(path) || search.folders.includes(path)) {
    const strayed = !found.ledger.missedCd && path.includes("/") && !strayedInRecipe(found);
    return strayed ? { why: "it is in the repository, but an earlier line left that folder" } : undefined;
  }
  const certain = misspeltProduct(search) ?? misspeltProgram(search) ?? promisedFolder(search) ??
    copiedTemplate(search);
  if (certain || isStandIn(path) || /^[/~]/.test(path)) return certain;
  return moved(search) ?? similarTo([...search.tracked, ...search.folders], search) ?? inAuthorsFolder(search) ??
    madeLater(search) ?? saidToShip(search);
}

function misspeltProduct(search: Search): Claim | undefined {
  const clones = search.commands.flatMap((command) => clonedUrl(command) ? writtenPaths(command) : []);
  const meant = swapsOf(search.path).find((other) => other.length > 3 && search.ledger.made.has(other));
  return meant ? { why: `there is ${meant}`, meant } : similarTo([...search.ledger.made, ...clones], search);
}

function misspeltProgram({ path, line, setting }: Search): Claim | undefined {
  const { dir, base } = posix.parse(path);
  const isCalled = line.command.calls.some((call) => tidyPath(call.program) === path);
  const name = isCalled && !setting.binaries.has(base) && !isStandIn(base)
    ? nearest(base, setting.installed)
    : undefined;
  return name ? { why: `the program is called ${name}`, meant: posix.join(dir, name) } : undefined;
}

function similarTo(known: readonly string[], search: Search): Claim | undefined {
  const { dir, base } = posix.parse(search.path);
  const siblings = known.map((other) => posix.parse(other)).filter((other) => other.dir === dir && other.base !== base);
  const similar = base.length >= 6 ? nearest(base, siblings.map((other) => other.base)) : undefined;
  if (!similar) return undefined;
  // `data2.csv` beside `data.csv` is a second input, as `b.json` is beside `a.json`, and `data.tsv` one in another format.
  const stem = (name: string) => name.replace(/\d|\.\w+$/g, "");
  const isSeries = stem(similar) === stem(base) && !/\.ya?ml$/.test(base) || stem(base).length < 4 ||
    isStandIn(base) && stem(similar) === stem(base);
  const meant = posix.join(dir, similar);
  return isSeries && !inAuthorsFolder(search) ? undefined : { why: `there is ${meant}`, meant };
}

/** `cd` into what the line before has just been told to make. */
function promisedFolder({ line, commands, path, setting, ledger }: Search): Claim | undefined {
  const previous = commands[commands.indexOf(line.command) - 1];
  if (!previous || line.command.calls[0].program !== "cd" || ledger.missedInBlock?.line === previous.line) {
    return undefined;
  }
  const scaffolds = previous.calls.some((call) =>
    callsProject(call, setting.binaries) &&
    (operands(call).includes(path) || operands(call).some((word) => MAKES.test(word)))
  );
  return scaffolds ? { why: `line ${previous.line} did not make it` } : undefined;
}

/** `cp .env.example .env`: nobody brings their own template. */
function copiedTemplate({ path, line, tracked }: Search): Claim | undefined {
  if (line.command.calls[0].program !== "cp" || !TEMPLATE.test(path)) return undefined;
  const meant = tracked.find((file) =>
    TEMPLATE.test(file) && file.replace(TEMPLATE, "") === path.replace(TEMPLATE, "")
  );
  return { why: meant ? `the repository has ${meant}` : "the repository has no such template", meant };
}

function moved(search: Search): Claim | undefined {
  const { path, tracked } = search;
  const namesakes = tracked.filter((file) => posix.basename(file) === posix.basename(path));
  const isOnlySample = namesakes.length === 1 && SAMPLE_FOLDER.test(namesakes[0]) &&
    (path.includes("/") || saidToShip(search));
  if (namesakes.length === 0 || !inAuthorsFolder(search) && !isOnlySample) return undefined;
  return { why: `the repository has ${namesakes[0]}`, meant: namesakes[0], guess: namesakes.length > 1 };
}

function inAuthorsFolder({ path, commands, tracked, folders, ledger }: Search): Claim | undefined {
  if (!path.includes("/")) return undefined;
  const [top] = path.split("/");
  const drawsOnFolder = () =>
    commands.some((command) =>
      mentionedPaths(command).some((other) => other.startsWith(`${top}/`) && tracked.includes(other))
    );
  const isFilledByPage = [...ledger.made].some((made) =>
    made.includes("/") && posix.dirname(made) === posix.dirname(path)
  );
  if (isFilledByPage) return { why: `the steps before it put other files in ${posix.dirname(path)}/` };
  const isAuthors = SAMPLE_FOLDER.test(path) || /^(?:scripts|tools)$/.test(top) && folders.includes(top) ||
    drawsOnFolder();
  return isAuthors ? { why: `the repository has no such file in ${posix.dirname(path)}/` } : undefined;
}

function madeLater({ path, line, block, setting, tracked, ledger }: Search): Claim | undefined {
  const isSoonAfter = (at: number) => at > line.command.line && at - line.command.line < NEARBY_LINES;
  for (const step of setting.document.steps) {
    const maker = step.lines.find(({ command, skip }) => {
      if (skip || !isSoonAfter(command.line)) return false;
      const builds = block && sameSection(step.block, block) && mentionedPaths(command).includes(path) &&
        command.calls.some((call) => MAKES.test(operands(call)[0] ?? ""));
      const inputs = mentionedPaths(command).filter((input) => input !== path && looksLikeFile(input));
      return (builds || writtenPaths(command).includes(path)) &&
        inputs.every((input) => tracked.includes(input) || ledger.made.has(input));
    });
    const saved = step.files.find((file) =>
      isSoonAfter(file.line) && tidyPath(file.path) === path && /\b(?:save|create)\b/i.test(leadIn(step.block))
    );
    const at = maker?.command.line ?? saved?.line;
    if (at) return { why: `only line ${at}, further down, makes it` };
  }
}

function saidToShip({ block, path }: Search): Claim | undefined {
  const isSaid = block && looksLikeFile(path) &&
    surroundings(block).split(/[.!?]\s/).some((sentence) => SHIPPED.test(sentence) && !SHIPS_PROGRAM.test(sentence));
  return isSaid ? { why: "the text says that it comes with the project" } : undefined;
}

/** A recipe under another heading ended in its build folder. A reader who starts a new section goes back to the root. */
function strayedInRecipe({ line: { command }, setting: { startedFrom, document } }: Case): boolean {
  const cd = startedFrom?.lines.findLast(({ command }) => command.calls.some(({ program }) => program === "cd"));
  const isBetween = (line: number) => cd !== undefined && cd.command.line < line && line < command.line;
  const movesAgain = document.steps.flatMap(({ lines }) => lines).some(({ skip, command }) =>
    !skip && isBetween(command.line) && command.calls.some(({ program }) => program === "cd")
  );
  return !movesAgain && document.document.passages.some(({ kind, line }) => kind === "heading" && isBetween(line));
}
