import { dedent, endOfIndented, indentOf, outdentAll, placeOf, slice, type Source } from "../../source.ts";
import type { Form, MarkdownReader } from "../reader.ts";
import { closerFinder } from "./pairs.ts";

const INDENTED = /^ {0,3}(?:(===[!+]{0,2}) +(?=["'])|(!!!|\?\?\?\+?) *(?:[\w-]+|(?=")))(.*)/s;
const SLASHES = /^\s*(\/{3,})(.*)/s;
const closerOf = closerFinder(SLASHES);

/** `=== "Tab"`, `!!! note` and `??? note`, each above a body that CommonMark would take for code. */
export const mkdocsIndented: Form = {
  start: INDENTED,
  read(source, index, reader) {
    const [, tab, admonition, rest] = INDENTED.exec(source.lines[index])!;
    const indent = indentOf(source.lines[index]);
    const end = endOfIndented(source.lines, index + 1, indent + 2);
    const body = outdentAll(slice(source, index + 1, end), indent + 4);
    if (tab?.includes("!")) reader.out.endTabSet();
    const kind = tab ? "tab" : admonition === "!!!" ? "note" : "details";
    const title = rest.trim().replace(/^[\w -]*["']|["']$/g, "");
    readBlock(kind, { ...placeOf(source, index), lines: [title] }, body, reader);
    return end;
  },
};

/** `/// tab | Title` up to `///`. */
export const mkdocsSlashes: Form = {
  start: /^\s*\/{3,} *[\w-]+ *(?:\||$)/,
  read(source, index, reader) {
    const close = closerOf(source, index);
    if (close === undefined) return undefined;
    const [kind, ...title] = SLASHES.exec(source.lines[index])![2].split("|").map((part) => part.trim());
    const hasOptions = /^\s{4,}[\w-]+:/.test(source.lines[index + 1]);
    const start = hasOptions
      ? Math.min(close, endOfIndented(source.lines, index + 1, indentOf(source.lines[index]) + 4))
      : index + 1;
    if (source.lines.slice(index + 1, start).some((text) => /new: *true/.test(text))) reader.out.endTabSet();
    readBlock(
      kind,
      { ...placeOf(source, index), lines: [title.join("|")] },
      dedent(slice(source, start, close)),
      reader,
    );
    return close + 1;
  },
};

function readBlock(kind: string, title: Source, body: Source, reader: MarkdownReader): void {
  const read = (): void => reader.readNested(body);
  if (kind === "tab") return reader.out.tab(title.lines[0], read);
  reader.paragraph(title);
  if (kind === "details") reader.out.details(title.lines[0], read);
  else read();
}
