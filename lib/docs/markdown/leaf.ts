import type { Tokens } from "marked";
import { extentOf } from "../builder.ts";
import { foldSpaces } from "../inline.ts";
import { isBlank, placeOf, slice, type Source } from "../source.ts";
import { endOfHtml } from "./extents.ts";
import { FENCE } from "./fence.ts";
import type { MarkdownReader } from "./reader.ts";
import { leafAt, lineCount } from "./tokens.ts";

/** Reads the heading, table, link definition, HTML or paragraph at `index`, and gives the index after it. */
export function readLeaf(source: Source, index: number, kind: "paragraph" | "item", reader: MarkdownReader): number {
  const { lines } = source;
  const endsLeaf = (text: string): boolean =>
    isBlank(text) || FENCE.test(text) || reader.dialect.forms.some((form) => form.start.test(text));
  const token = leafAt(lines, index, endsLeaf);
  let end = index + (token ? lineCount(token) : 1);
  const own = slice(source, index, end);
  if (token?.type === "heading") {
    const title = token.text.replace(/\{ ?[#:.][^{}]*\}$/, "").trimEnd();
    reader.out.heading(extentOf(own), token.depth, reader.inline.read(title, own.line));
  } else if (token?.type === "table") readTable(token, own, reader);
  else if (token?.type === "def") reader.out.markers.comment(own, token.title ?? "");
  else if (
    token?.type === "html" ||
    own.lines.some((text) => /^[^`]*<(?:pre[\s>]|\/(?:details|t[dr]|tab|tabitem)>)/i.test(text))
  ) {
    const html = endOfHtml(lines, index, end);
    if (html.lacks) reader.out.warn(own, `no ${html.lacks} closes this, so the text after it is not read as Markdown`);
    end = html.end;
    reader.html.read(slice(source, index, end));
  } else {
    reader.paragraph(own, kind);
    readTrailingComments(own, reader);
  }
  return end;
}

function readTrailingComments(source: Source, reader: MarkdownReader): void {
  source.lines.forEach((text, offset) => {
    const start = text.endsWith("-->") ? text.lastIndexOf("<!--") : -1;
    if (start >= 0) reader.out.markers.comment(placeOf(source, offset), text.slice(start + 4, -3));
  });
}

function readTable(table: Tokens.Table, source: Source, reader: MarkdownReader): void {
  const header = table.header.map((cell) => foldSpaces(reader.inline.read(cell.text, source.line).text));
  table.rows.forEach((row, index) => {
    const place = placeOf(source, index + 2);
    const firstBlock = reader.out.blockCount;
    const cells = row.map(({ text }) => {
      const [from, to] = [text.search(/(?<!`)<pre[\s>]/), text.lastIndexOf("</pre>")];
      if (from < 0 || to < from) return reader.inline.read(text, place.line);
      reader.html.read({ ...place, lines: [text.slice(from, to)] });
      return reader.inline.read(text.slice(0, from) + text.slice(to), place.line);
    });
    reader.out.row({ ...place, endLine: place.line }, cells, header, firstBlock);
  });
  reader.out.markers.endTable();
}
