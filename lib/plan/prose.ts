import type { Block } from "../docs/document.ts";
import { remembered } from "../remembered.ts";

/** The sentence that leads into a block. */
export const leadIn = remembered((block: Block): string => {
  const paragraph = block.before.slice(-600).trim().split("\n").at(-1) ?? "";
  return paragraph.split(/(?<=[.!?])\s+(?=[A-Z`])/).at(-1) ?? "";
});

/** The paragraphs on either side of a block. One that leads into the next block is left out. */
export function surroundings(block: Block): string {
  const following = block.after.slice(0, 600).trim().split("\n")[0];
  return `${block.before.slice(-600).trim().split("\n").at(-1)}\n${following.endsWith(":") ? "" : following}`;
}

/** A block's headings. The outermost may be the document's title, so it counts only if it is a single word. */
export function sections(block: Pick<Block, "headings">): readonly string[] {
  const { headings } = block;
  return headings.length > 1 && /\w\W+\w/.test(headings[0]) ? headings.slice(1) : headings;
}

export function sameSection(one: Pick<Block, "headings">, other: Pick<Block, "headings">): boolean {
  return one.headings.join("\n") === other.headings.join("\n");
}

const INSTALLING = /\b(?:install\w*|build(?:ing)?|compil\w+|from source|set ?up|download\w*|upgrad\w+)\b/i;

export function isAboutInstalling(block: Pick<Block, "headings">): boolean {
  return block.headings.some((heading) => INSTALLING.test(heading));
}

export function opensTerminal(block: Block): boolean {
  return /\b(?:in|open|start|from) (?:up )?(?:an? )?(?:new|another|second|separate|different) (?:terminal|shell|console)\b(?! (?:script|command|app|project|function))/i
    .test(leadIn(block));
}
