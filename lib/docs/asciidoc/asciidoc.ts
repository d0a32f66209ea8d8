import { type CodeFacts, extentOf } from "../builder.ts";
import { foldSpaces, type Inline, plain } from "../inline.ts";
import { attributesOf, readInfo } from "../markers/info.ts";
import { skipMarker } from "../markers/marker.ts";
import type { Reading } from "../markup.ts";
import { dedent, findLine, isBlank, placeOf, slice, type Source, trimBlankLines } from "../source.ts";
import { Attributes } from "./attributes.ts";
import { readInline } from "./inline.ts";
import { readTable } from "./table.ts";

const DELIMITER = /^(?:-{4,}|\.{4,}|={4,}|\*{4,}|_{4,}|\+{4,}|\/{4,}|--|\|={3,})(?=\s*$)|^```(?!`)/;
const ITEM = /^\s*(?:\*{1,5}|-|\.{1,5}|\d{1,9}\.|<(?:\d+|\.)>)\s+(?=\S)/;
const TERM = /^(?!\/\/)(\S.{0,200}?)(?::{2,4}|;;)(?:\s+|$)/;
const CONDITION = /^(ifn?def|ifeval|endif)::([^[]*)\[(.*)\]\s*$/;
const ATTRIBUTE_LIST = /^\[(.*)\]\s*$/;
const CALLOUTS = /(?:(?<![ \t])[ \t]+(?:(?:#|\/\/|;;|--) ?)?|(?:#|\/\/) ?)(?:<(?:!--)?(?:\d{1,3}|\.)(?:--)?> ?){1,9}$/;

/** The `[attribute list]` and `.Title` above a block. */
interface Above {
  list: string;
  title?: string;
}

/**
 * Asciidoctor.js is megabytes to load, gives only the first line of a block (and a wrong one beside an include or a
 * condition), and gives prose as HTML. Blocks are told by whole lines, so they are read here.
 */
export function readAsciidoc(source: Source, reading: Reading): void {
  new AsciidocReader(reading).read(source);
}

class AsciidocReader {
  readonly #attributes = new Attributes();
  #above: Above = { list: "" };

  constructor(private readonly reading: Reading) {}

  read(source: Source): void {
    for (let index = 0; index < source.lines.length;) {
      index = this.#preamble(source, index) ?? this.#heading(source, index) ?? this.#delimited(source, index) ??
        this.#paragraph(source, index);
    }
  }

  #nested(source: Source): void {
    this.reading.out.nested(source, () => this.read(source));
  }

  #inline({ line, lines }: Source): Inline {
    return readInline(lines.map((text) => text.trim()).join("\n"), line, (text) => this.#attributes.fill(text));
  }

  #takeAbove(): Above {
    const above = this.#above;
    this.#above = { list: "" };
    return above;
  }

  /** Lines that are no block themselves. */
  #preamble(source: Source, index: number): number | undefined {
    const text = source.lines[index].trimEnd();
    const place = placeOf(source, index);
    const include = this.#attributes.include(text, place);
    const condition = CONDITION.exec(text);
    if (condition) return this.#condition(source, index, condition);
    if (include) this.reading.includes.each(include, (part) => this.read(part));
    else if (/^\/\/(?!\/\/)/.test(text)) this.reading.out.markers.comment(place, text.slice(2));
    else if (ATTRIBUTE_LIST.test(text)) this.#above.list += /^\[[[#]/.test(text) ? "" : `${text.slice(1, -1)},`;
    else if (/^\.\.?[^\s.]/.test(text)) this.#above.title = this.#attributes.fill(text.slice(1)).replaceAll("`", "");
    else if (!/^(?:\+?|'''|<<<|\w+::\S*\[.*\])$/.test(text) && !this.#attributes.define(text)) return undefined;
    return index + 1;
  }

  #condition(source: Source, index: number, [, kind, names, content]: RegExpExecArray): number {
    const holds = kind === "endif" || this.#attributes.holds(kind, names);
    if (holds && content) this.#attributes.define(content);
    if (holds || content) return index + 1;
    let depth = 1;
    return 1 + findLine(source.lines, index + 1, (text) => {
      const [, inner, , oneLiner] = CONDITION.exec(text) ?? [];
      if (inner) depth += inner === "endif" ? -1 : inner === "ifeval" || !oneLiner ? 1 : 0;
      return depth === 0;
    });
  }

  #heading(source: Source, index: number): number | undefined {
    const [text, next = ""] = [source.lines[index].trimEnd(), source.lines[index + 1]?.trimEnd()];
    const marks = /^(={1,6}|#{1,6})\s/.exec(text)?.[1];
    const isUnderlined = /^\w.*[^:]$/.test(text) && /^(?:=+|-+|~+|\^+)$/.test(next) &&
      Math.abs(text.length - next.length) < 2;
    if (!marks && !isUnderlined) return undefined;
    const own = slice(source, index, index + (marks ? 1 : 2));
    const title = this.#inline({ ...own, lines: [text.slice(marks?.length).replace(/ =+$/, "")] });
    this.#takeAbove();
    this.reading.out.heading(extentOf(own), marks?.length ?? "=-~^".indexOf(next[0]) + 1, title);
    return index + own.lines.length;
  }

  #delimited(source: Source, index: number): number | undefined {
    const delimiter = DELIMITER.exec(source.lines[index])?.[0];
    if (!delimiter) return undefined;
    const close = findLine(source.lines, index + 1, (text) => text.trimEnd() === delimiter);
    const body = slice(source, index + 1, close);
    const { out } = this.reading;
    if (delimiter[0] === "/") {
      out.markers.comment(placeOf(source, index), body.lines.join("\n"));
      return close + 1;
    }
    const above = this.#takeAbove();
    if (delimiter === "```") this.#code(body, above, readInfo(source.lines[index].slice(3)));
    else if (delimiter[0] === "+" || /^comment\b/.test(above.list)) return close + 1;
    else if (/^(?:----|\.)/.test(delimiter) || isCodeStyle(above)) this.#code(body, above);
    else if (delimiter[0] === "|") this.#table(body, above);
    else if (/^tabs\b/.test(above.list)) this.#tabs(body);
    else if (above.list.includes("%collapsible")) out.details(above.title ?? "", () => this.#nested(body));
    else this.#nested(body);
    return close + 1;
  }

  #code(body: Source, { list, title }: Above, facts: Partial<CodeFacts> = {}): void {
    const [style, named = ""] = list.split(",", 2).map((part) => part.trim());
    const isSource = /^(?:source\b|$|[%.])/.test(style);
    const unnamed = /^source\b/.test(style) ? this.#attributes.get("source-language") ?? "" : "";
    const language = isSource
      ? /^[\w+#-]+$/.exec(named)?.[0] ?? unnamed
      : /^(?!listing|literal)\w+$/.exec(style)?.[0] ?? "";
    const subs = attributesOf(list).get("subs") ?? "";
    const fills = /(?<!-)(?:attributes|normal)/.test(subs);
    const emit = (part: Source): void => {
      const unfilled = part.lines.map((text) =>
        /^(?:include|ifn?def|ifeval)::.*\]$/.test(text) ? text : fills ? this.#attributes.unknownIn(text) : undefined
      ).find(Boolean);
      const lines = part.lines.map((text) => {
        const bare = text.replace(CALLOUTS, "");
        const unstressed = /(?<!-)(?:quotes|normal)/.test(subs)
          ? bare.replace(/(?<!\S)\*(\w[^*]*)\*(?!\S)/g, "$1")
          : bare;
        return fills ? this.#attributes.fill(unstressed) : unstressed;
      });
      const markers = [skipMarker(unfilled), ...readInfo(`- ${list}`).markers, ...facts.markers ?? []];
      const block = {
        form: facts.form ?? "fenced",
        language: facts.language || language.toLowerCase(),
        title,
        markers,
      };
      this.reading.out.code({ ...part, lines }, block);
    };
    const own = trimBlankLines(body);
    const include = own.lines.length === 1 ? this.#attributes.include(own.lines[0], own) : undefined;
    if (include) this.reading.includes.each(include, (part) => emit(dedent(part)));
    else emit(own);
  }

  #table(body: Source, { list }: Above): void {
    const { out } = this.reading;
    const table = readTable(body, list);
    const header = table.header?.map((cell) => foldSpaces(this.#inline(cell).text)) ?? [];
    for (const row of table.rows) {
      const firstBlock = out.blockCount;
      const cells = row.map((cell) => {
        if (!cell.lines.some((text) => DELIMITER.test(text))) return this.#inline(cell);
        this.#nested(cell);
        return plain("");
      });
      out.row({ ...extentOf(row[0]), endLine: extentOf(row.at(-1)!).endLine }, cells, header, firstBlock);
    }
    out.markers.endTable();
  }

  /** Each term of the list inside is a tab's label. */
  #tabs(body: Source): void {
    const { out } = this.reading;
    let open: string | undefined;
    const starts = body.lines.flatMap((text, index) => {
      if (open === text.trimEnd()) open = undefined;
      else open ??= DELIMITER.exec(text)?.[0];
      return !open && TERM.test(text) ? [index] : [];
    });
    out.endTabSet();
    starts.forEach((start, index) => {
      const tab = slice(body, start, starts[index + 1]);
      const [term, label] = TERM.exec(tab.lines[0])!;
      out.tab(label, () => this.#nested({ ...tab, lines: tab.lines.with(0, tab.lines[0].slice(term.length)) }));
    });
    out.endTabSet();
  }

  #paragraph(source: Source, index: number): number {
    const text = source.lines[index];
    const above = this.#takeAbove();
    const bullet = ITEM.exec(text)?.[0];
    const isItem = bullet !== undefined || TERM.test(text);
    const isCode = isCodeStyle(above) || (!isItem && /^\s/.test(text));
    const interrupts = (line: string): boolean =>
      DELIMITER.test(line) || ATTRIBUTE_LIST.test(line) || /^(?:\/\/|(?:include|ifn?def|endif)::)/.test(line) ||
      (isItem && (ITEM.test(line) || TERM.test(line)));
    const end = findLine(
      source.lines,
      index + 1,
      (line) => isBlank(line) || line === "+" || (!isCode && interrupts(line)),
    );
    const own = slice(source, index, end);
    if (isCode) this.#code(dedent(own), above, { form: "indented" });
    else {
      const opening = text.slice(bullet?.length).replace(TERM, "$1: ");
      this.reading.out.prose(
        extentOf(own),
        isItem ? "item" : "paragraph",
        this.#inline({ ...own, lines: own.lines.with(0, opening) }),
      );
    }
    return end;
  }
}

function isCodeStyle({ list }: Above): boolean {
  return /^(?:source|listing|literal)\b/.test(list);
}
