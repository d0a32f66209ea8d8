/** Steps that a page gives in its prose. Each becomes a block of one line, and is then planned like any other. */
import { posix } from "node:path";
import type { Block, Document, Passage } from "../docs/document.ts";
import { labelOf } from "../shell/labels.ts";
import { likeness } from "../shell/looks.ts";
import { parseCommand } from "../shell/parse.ts";
import { quote } from "../shell/quote.ts";
import { isToolchainProgram, isWellKnown } from "../shell/well_known.ts";
import { addressesAfterCommands, addressesInProse, mayStartServer, type Visit } from "./addresses.ts";
import { fetchOf } from "./installs/mod.ts";
import type { ShellLine } from "./plan.ts";
import type { Project } from "./project.ts";
import { leadIn, sameSection } from "./prose.ts";
import { isOutputOf } from "./shown_output.ts";

const ABOUT_STARTING =
  /\b(?:set ?up|install\w*|getting started|quick ?start|run\w*|start\w*|build\w*|usage|tutorial)\b/i;
const COPIES = /\b(?:copy|rename)\b/i;
/** As in ".env.example to .env", where the first name says that the file is a sample. */
const SAMPLE_TO_FILE =
  /(?<![\w./-])([\w./-]{1,80}[._-](?:example|sample|template|dist)(?:\.\w+)?)`? (?:file )?(?:to|as) `?([\w./-]*\.[\w.-]*\w)/g;
const ENTERS = /\b(?:navigate|change|go|move|switch|cd) (?:in)?to (?:the )?`?([\w.-]+)\/?`? (?:directory|folder)\b/i;
const CURL = "curl -sSL --max-redirs 5 --max-time 60 -o /dev/null";

const visitsByBlock = new WeakMap<Block, Visit>();

export function withStepsInProse(document: Document, project: Project): Document {
  const own = document.passages.filter(({ doc }) => doc === document.path);
  const steps = [
    ...copies(own, document, project),
    ...listedSteps(own, project),
    ...loneCommands(own, project),
    ...entriesToClone(own, document),
    ...changesOfFolder(own, document, project),
    ...visits(own, document),
  ]
    .sort((one, other) => one.line - other.line);
  if (steps.length === 0) return document;
  const blocks = document.blocks.flatMap((block, index) => {
    // Nothing may come between a block and its output.
    const isOutput = index > 0 && isOutputOf(block, document.blocks[index - 1]);
    const isAhead = (step: Block) => step.line < block.line && !(isOutput && visitsByBlock.get(step) === "mentioned");
    const ahead = block.doc === document.path ? steps.findLastIndex(isAhead) : -1;
    return [...steps.splice(0, ahead + 1), block];
  });
  return { ...document, blocks: [...blocks, ...steps] };
}

/** A sample file of the repository that the reader is to copy, where no block shows how. */
function copies(
  passages: readonly Passage[],
  { blocks, path }: Document,
  { repository: { files, folders } }: Project,
): Block[] {
  // A README in a folder starts there, where the names mean other files.
  if (/\/readme\b/i.test(path)) return [];
  return passages.filter(({ kind, text }) => kind !== "heading" && COPIES.test(text)).flatMap((passage) =>
    [...passage.text.slice(0, 2000).matchAll(SAMPLE_TO_FILE)]
      .filter(([, from, to]) =>
        files.has(from) && !files.has(to) && (!to.includes("/") || folders.has(posix.dirname(to))) &&
        !passage.spans.some(({ text }) => text.includes(` ${from}`)) &&
        !blocks.some(({ lines }) => lines.some((line) => line.includes(from)))
      )
      .map(([, from, to]) => blockOf(passage, passage.line, `cp ${from} ${to}`))
  );
}

/** The reader is to enter the folder that a clone made, and no block shows how. */
function entriesToClone(passages: readonly Passage[], { blocks }: Document): Block[] {
  const passage = passages.find(({ text }) => ENTERS.test(text));
  if (!passage) return [];
  const [, folder] = ENTERS.exec(passage.text)!;
  const isCloned = blocks.filter(({ line }) => line < passage.line).flatMap(({ lines }) => lines)
    .some((line) => line.includes("git clone ") && line.trim().replace(/\.git$/, "").endsWith(`/${folder}`));
  const isEntered = [
    ...blocks.flatMap(({ lines }) => lines),
    ...passages.flatMap(({ spans }) => spans.map(({ text }) => text)),
  ]
    .some((text) => /\bcd /.test(text) && text.includes(folder));
  return isCloned && !isEntered ? [blockOf(passage, passage.line, `cd ${folder}`)] : [];
}

/** In a list about getting started, the items that each hold one command. It is numbered, or starts with a clone. */
function listedSteps(passages: readonly Passage[], project: Project): Block[] {
  const items = passages.filter(({ kind, headings, spans }) =>
    kind === "item" && spans.length > 0 && headings.slice(-2).some((heading) => ABOUT_STARTING.test(heading))
  );
  const source = items.length > 1 ? project.repository.read(items[0].doc)?.split(/\r\n?|\n/) ?? [] : [];
  const isProgram = (name: string) => isWellKnown(name) || project.binaries.has(name);
  const clones = items.filter(({ text }) => /^`git clone [^`]+`$/.test(text));
  const isStep = (item: Passage) =>
    /^\s*\d+[.)] /.test(source[item.line - 1] ?? "") ||
    /^`[^`]+`$/.test(item.text) && clones.some((clone) => clone.line <= item.line && sameSection(clone, item));
  const steps = items.filter(isStep).flatMap((item) => {
    const [span, other] = item.spans.filter(({ text }) =>
      /^[^\s=]+ \S/.test(text) && likeness(text, isProgram) === "known"
    );
    if (!span || /\b(?:optional\w*|if you|do not|don't)\b/i.test(item.text.split("`")[0])) return [];
    const isAlternative = other && /\bor\b/.test(item.text);
    const spans = other && !isAlternative ? [span, other] : [span];
    // An install in the prose is found as one already.
    return spans.filter(({ text }) => !fetchOf(parseCommand(text, 1), project)?.own).map(({ text, line }) =>
      blockOf(item, line, text)
    );
  });
  return steps.filter((step) => steps.some((other) => other.line !== step.line && sameSection(other, step)));
}

/** A paragraph that is nothing but one command of a toolchain or of the project, in a section about getting started. */
function loneCommands(passages: readonly Passage[], project: Project): Block[] {
  const isProgram = (name: string) => isToolchainProgram(name) || project.binaries.has(name);
  return passages.filter(({ kind, text, spans, headings }) =>
    kind === "paragraph" && spans.length === 1 && text === `\`${spans[0].text}\`` &&
    ABOUT_STARTING.test(headings.at(-1) ?? "")
  ).flatMap((passage) => {
    const [{ text, line }] = passage.spans;
    const isCommand = /^\S+ \w/.test(text) && isProgram(text.split(" ")[0]) && likeness(text, isProgram) === "known";
    return isCommand && !fetchOf(parseCommand(text, 1), project)?.own ? blockOf(passage, line, text) : [];
  });
}

/** Only after something may have been started. */
function visits(passages: readonly Passage[], { blocks, path }: Document): Block[] {
  const inProse = passages.flatMap((passage) =>
    addressesInProse(passage)
      .filter(({ visit }) =>
        visit === "told"
          ? blocks[0]?.line < passage.line || passage.kind === "item"
          : blocks.some((block) => block.line < passage.line && mayStartServer(block))
      )
      .map((address) => ({ address, place: passage }))
  );
  const inBlocks = blocks.filter(({ doc, directives }) => doc === path && !directives.skip)
    .flatMap((block) => addressesAfterCommands(block).map((address) => ({ address, place: block })));
  return [...inProse, ...inBlocks].map(({ address: { url, line, visit }, place }) => {
    const block = blockOf(place, line, `${CURL} ${quote(url)}`);
    visitsByBlock.set(block, visit);
    return block;
  });
}

/** The prose names a folder, and the paths of the block below are only there. The reader stays until the section ends. */
function changesOfFolder(
  passages: readonly Passage[],
  { blocks }: Document,
  { repository: { folders } }: Project,
): Block[] {
  const scripts = blocks.filter((block) => /^(?:script|session)$/.test(labelOf(block)));
  return scripts.flatMap((block) => {
    const lead = leadIn(block);
    if (!/\b(?:from|in|inside)\b.*\b(?:directory|folder)\b/i.test(lead)) return [];
    const section = scripts.filter((other) => sameSection(other, block));
    const used = block.lines.join(" ").match(/(?<=\s)\w[\w/-]*(?=\/)/g) ?? [];
    const folder = lead.match(/\w[\w/-]*\w/g)?.find((word) =>
      used.length > 0 && used.every((path) => !folders.has(path) && folders.has(`${word}/${path}`))
    );
    const passage = passages.findLast(({ line }) => line < block.line);
    const movesItself = section.some(({ lines }) => lines.some((line) => /\b(?:cd|pushd) /.test(line)));
    if (!folder || !passage || movesItself || section[0] !== block) return [];
    const next = scripts.find(({ line }) => line > section.at(-1)!.line);
    const back = next ? [blockOf(passage, next.line - 1, `cd ${folder.replace(/[^/]+/g, "..")}`)] : [];
    return [blockOf(passage, passage.line, `cd ${folder}`), ...back];
  });
}

type Place = Pick<Passage, "doc" | "headings" | "skipped"> & Partial<Pick<Block, "tabs">>;

function blockOf({ doc, headings, skipped, tabs = [] }: Place, line: number, text: string): Block {
  const directives = skipped ? { skip: "a marker" } : {};
  return {
    doc,
    line,
    endLine: line,
    lines: [text],
    language: "sh",
    form: "prose",
    headings,
    before: "",
    after: "",
    tabs,
    directives,
  };
}

/** A visit is reported as the address that the page gives, not as the curl line that stands in for a browser. */
export function visitIn(block: Block, line: ShellLine): ShellLine {
  const visits = visitsByBlock.get(block);
  if (!visits) return line;
  return { ...line, visits, command: { ...line.command, text: line.command.calls[0].args.at(-1)!.value } };
}
