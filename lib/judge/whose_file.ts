import { posix } from "node:path";
import { clonedUrl } from "../plan/installs/clone.ts";
import { surroundings } from "../plan/prose.ts";
import { nearest } from "../repo/nearest.ts";
import { looksLikeFile, mentionedPaths, writtenPaths } from "../shell/operands.ts";
import type { Case } from "./case.ts";

/** Why a missing file is the author's to provide, and what they may have meant. */
export interface Claim {
  readonly why: string;
  readonly meant?: string;
  readonly guess?: boolean;
}

const STAND_IN =
  /(?:^|\/)(?:my|your|some|foo|bar|baz|file|input|in|output|out|other|another|old|new|one|two|[a-z])(?:[-_.\d/A-Z]|$)|(?:^|\/)my\w/;
export const SAMPLE_FOLDER = /^(?:examples?|samples?|demos?|testdata|test[-_]data|fixtures|contrib)\//;
const SHIPPED = /\b(?:included|bundled|ships?|shipped|provided|comes with|in (?:this|the) repo\w*)\b/i;
const NEARBY_LINES = 40;

/** A name such as `mydir` or `input.txt`, which stands for one of the reader's. */
export function isStandIn(path: string): boolean {
  return STAND_IN.test(path) && !SAMPLE_FOLDER.test(path);
}

/** Undefined when the file is the reader's own, as `photo.jpg` is. */
export function authorsClaim(path: string, { setting, line, block, ledger }: Case): Claim | undefined {
  const { repository } = setting.plan;
  const { folder, steps, installs } = setting.document;
  const lines = [...installs.flatMap((install) => install.lines), ...steps.flatMap((step) => step.lines)];
  const inFolder = (paths: Iterable<string>) =>
    [...paths].filter((known) => folder === "" || known.startsWith(`${folder}/`)).map((known) =>
      posix.relative(folder, known)
    );
  const tracked = inFolder(repository.files);
  const clones = lines.flatMap(({ command }) => clonedUrl(command) ? writtenPaths(command) : []);
  const known = [...tracked, ...inFolder(repository.folders), ...ledger.made, ...clones];
  if (known.includes(path) && !clones.includes(path)) {
    return ledger.stranded || /^[/~]/.test(path) || !path.includes("/")
      ? undefined
      : { why: "it is in the repository, but an earlier line left that folder" };
  }
  if (isStandIn(path) || /^[/~]/.test(path)) return undefined;

  const [top] = path.split("/");
  const drawsOnFolder = path.includes("/") &&
    lines.some(({ command }) =>
      mentionedPaths(command).some((other) => other.startsWith(`${top}/`) && tracked.includes(other))
    );
  const isAuthorsFolder = SAMPLE_FOLDER.test(path) || drawsOnFolder ||
    /^(?:scripts|tools)\//.test(path) && known.includes(top);
  const namesakes = tracked.filter((file) => posix.basename(file) === posix.basename(path));
  if (
    namesakes.length > 0 &&
    (isAuthorsFolder || path.includes("/") && namesakes.length === 1 && SAMPLE_FOLDER.test(namesakes[0]))
  ) {
    return { why: `the repository has ${namesakes[0]}`, meant: namesakes[0], guess: namesakes.length > 1 };
  }
  const siblings = known.filter((other) => posix.dirname(other) === posix.dirname(path) && other !== path);
  const similar = posix.basename(path).length >= 6
    ? nearest(posix.basename(path), siblings.map((other) => posix.basename(other)))
    : undefined;
  // `data2.csv` beside `data.csv` is a second input, and `data.tsv` one in another format.
  const isSeries = similar && (similar.replace(/\d|\.\w+$/g, "") === posix.basename(path).replace(/\d|\.\w+$/g, "")) &&
    !isAuthorsFolder &&
    !/\.ya?ml$/.test(path);
  if (similar && !isSeries) {
    const meant = posix.join(posix.dirname(path), similar);
    return { why: `there is ${meant}`, meant };
  }
  if (isAuthorsFolder) return { why: `the repository has no such file in ${top}/` };

  const maker = lines.find(({ command, skip }) =>
    !skip && command.line > line.command.line && command.line - line.command.line < NEARBY_LINES &&
    writtenPaths(command).includes(path) &&
    mentionedPaths(command).filter(looksLikeFile).every((input) => tracked.includes(input) || ledger.made.has(input))
  );
  if (maker) return { why: `only line ${maker.command.line}, further down, makes it` };
  if (block && SHIPPED.test(surroundings(block)) && looksLikeFile(path)) {
    return { why: "the text says that it comes with the project" };
  }
}
