import { decodeHTML } from "entities/decode";
import { countNewlines, dedent, isBlank, type Place, type Source, trimBlankLines } from "./source.ts";

/** Without tags, but with the line breaks that were inside them. */
export function textOf(html: string): string {
  return decodeHTML(withoutTags(html));
}

function withoutTags(html: string): string {
  const formatting =
    /<\/?(?:a|b|i|u|s|em|strong|code|span|kbd|samp|tt|var|mark|font|su[bp]|div|p|w?br)(?:\s[^<>]*)?\/?>/gi;
  return html.replace(formatting, (tag) => "\n".repeat(countNewlines(tag)));
}

/** A `<br>` starts a new block, because every line of a block must have a source line of its own. */
export function preformatted(html: string, { doc, line }: Place): Source[] {
  const pieces = html.replace(/\\<br ?\/?>(?!\n)/gi, " ").split(/(?:<br ?\/?>|&#10;|&#xa;|&NewLine;)(?!\n)/i);
  return pieces.map((piece) => {
    const lines = withoutTags(piece).split("\n").map((text) => decodeHTML(text).replace(/[\r\n]/g, ""));
    const source = { doc, line, lines };
    line += lines.length - 1;
    return dedent(trimBlankLines(source));
  }).filter((source) => !source.lines.every(isBlank));
}
