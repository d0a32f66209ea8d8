import type { Block, Document, Passage } from "../../docs/document.ts";
import { labelOf } from "../../shell/labels.ts";
import type { Project } from "../project.ts";
import { leadIn, sameSection } from "../prose.ts";
import { blockOf } from "./block.ts";

const ENTERS = /\b(?:navigate|change|go|move|switch|cd) (?:in)?to (?:the )?`?([\w.-]+)\/?`? (?:directory|folder)\b/i;

/** The reader is to enter the folder that a clone made, and no block shows how. */
export function entriesToClone(passages: readonly Passage[], { blocks }: Document): Block[] {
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

/** The prose names a folder, and the paths of the block below are only there. The reader stays until the section ends. */
export function changesOfFolder(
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
