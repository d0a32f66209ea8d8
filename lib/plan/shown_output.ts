import type { Block } from "../docs/document.ts";
import { isPlainText } from "../shell/labels.ts";
import { leadIn, sameSection } from "./prose.ts";

const ANNOUNCES =
  /\b(?:outputs?|prints?|printed|results?|returns?|produces?|gives?|yields?|shows?|displays?|responds?|response|you(?:'ll| will| should)? (?:see|get)|fails? with|error)\b|^\W*(?:→|=>|->)/i;
/** The prose has moved on to another command, or to something for the reader to write. */
const MOVES_ON = /`[^`]+ [^`]+`|\b(?:if|when|unless|save|create|add|put|config\w*|format is|syntax)\b/i;

/** Whether a block that holds no commands shows what the block before it prints. */
export function isOutputOf(block: Block, previous: Block): boolean {
  if (block.directives.output) return true;
  if (
    !sameSection(block, previous) &&
    !/^\W*(?:example |expected |sample )?(?:output|result)s?\W*$/i.test(block.headings.at(-1) ?? "")
  ) {
    return false;
  }
  if (block.tabs.at(-1) !== previous.tabs.at(-1) && JSON.stringify(block.tabs) !== JSON.stringify(previous.tabs)) {
    return false;
  }
  if (/^(?:output|result)/i.test(block.title ?? block.language)) return true;
  const between = block.before.trim();
  if (between === "") return isPlainText(block);
  return between.length < 160 && ANNOUNCES.test(leadIn(block)) && !MOVES_ON.test(between);
}
