import { extentOf } from "../builder.ts";
import { codeSpan, foldSpaces, type Inline, joinInlines, plain } from "../inline.ts";
import { skipMarker } from "../markers/marker.ts";
import type { Reading } from "../markup.ts";
import {
  dedent,
  endOfIndented,
  findLine,
  indentOf,
  isBlank,
  outdent,
  slice,
  type Source,
  trimBlankLines,
} from "../source.ts";
import { directiveOf, type Host } from "../sphinx/directive.ts";
import { readDirective } from "../sphinx/handlers.ts";
import { readInline } from "./inline.ts";
import { tableAt } from "./tables.ts";

const TAB_SIZE = 8;
const BULLET = /^(?:[-*+•]|(?:\d{1,9}|#|[a-z])[.)]|\((?:\d{1,9}|#|[a-z])\))(?:[ \t]+|$)/;
const FIELD = /^:[^:`\s][^:`]*:(?:[ \t]+|$)/;
const OPTIONS =
  /^(--?\w[\w-]*(?:[ =](?:<[^<>]+>|\w[\w-]*))?(?:, --?\w[\w-]*(?:[ =](?:<[^<>]+>|\w[\w-]*))?){0,9})(?: {2,}|$)/;

/**
 * docutils is Python, and the JavaScript ports know neither Sphinx's directives nor the lines inside a table or an
 * include. The block structure is only indentation, so it is read here.
 */
export function readRst(source: Source, reading: Reading): void {
  new RstReader(reading).readFile(source);
}

function isAdornment(text = ""): boolean {
  const mark = text.trimEnd();
  return /^[!-/:-@[-`{-~]{2}/.test(mark) && mark === mark[0].repeat(mark.length) && mark !== "::" && mark !== "..";
}

/** The indented lines from `from`, without their indentation. */
function indentedAt(source: Source, from: number): { body: Source; end: number } {
  const end = endOfIndented(source.lines, from, 1);
  return { body: dedent(slice(source, from, end), TAB_SIZE), end };
}

/** An admonition's first paragraph, which starts on the directive's own line, above the literal block that it opens. */
function withOpening(place: Source, opening: string, rest: Source): Source {
  const { lines } = dedent(rest, TAB_SIZE);
  const isAllCode = indentOf(lines.find((text) => !isBlank(text)) ?? "") === 0;
  return { ...place, lines: [opening.trim(), ...isAllCode ? rest.lines : lines] };
}

class RstReader implements Host {
  /** A title's level is the order in which its style first appears. */
  readonly #styles: string[] = [];
  readonly #substitutions = new Map<string, string>();
  readonly inlineOf: (text: string, line: number) => Inline = readInline;

  constructor(readonly reading: Reading) {}

  readFile(source: Source): void {
    for (const text of source.lines) {
      const [, name, value] = /^\.\. \|([^|]+)\| replace:: (.{1,200})$/.exec(text) ?? [];
      if (name) this.#substitutions.set(name, value.trim());
    }
    this.#read(source, "paragraph");
  }

  readNested(source: Source, first: "paragraph" | "item" = "paragraph"): void {
    this.reading.out.nested(source, () => this.#read(source, first));
  }

  readCodeTabs(source: Source): void {
    const lines = source.lines.map((text) => text.replace(/^\.\. code(?:-block)?::/, ".. code-tab::"));
    this.readNested({ ...source, lines });
  }

  paragraph(source: Source, kind: "paragraph" | "item" = "paragraph"): void {
    const text = source.lines.map((text) => text.trim()).join("\n").replace(/(?:^|\s)::$/, "").replace(/::$/, ":");
    this.reading.out.prose(extentOf(source), kind, readInline(text, source.line));
  }

  #read(source: Source, first: "paragraph" | "item"): void {
    for (let index = 0; index < source.lines.length;) {
      index = isBlank(source.lines[index]) ? index + 1 : this.#quote(source, index) ?? this.#explicit(source, index) ??
        this.#table(source, index) ?? this.#title(source, index) ?? this.#doctest(source, index) ??
        this.#item(source, index) ?? this.#text(source, index, index === 0 ? first : "paragraph");
    }
  }

  #quote(source: Source, index: number): number | undefined {
    if (indentOf(source.lines[index]) === 0) return undefined;
    const { body, end } = indentedAt(source, index);
    this.readNested(body);
    return end;
  }

  /** A directive, comment, link target or footnote. */
  #explicit(source: Source, index: number): number | undefined {
    const text = source.lines[index];
    if (!/^\.\.(?:\s|$)/.test(text)) return undefined;
    // An empty comment only ends what came before.
    if (text.trim() === ".." && isBlank(source.lines[index + 1])) return index + 1;
    const { body, end } = indentedAt(source, index + 1);
    const place = slice(source, index, index + 1);
    const [, name, argument = ""] = /^\.\.\s+(\w[\w:+.-]{0,80}?) ?::(?:\s(.*))?$/s.exec(text) ?? [];
    if (!name) this.reading.out.markers.comment(place, [text.slice(2), ...body.lines].join("\n"));
    else {
      const directive = directiveOf({ doc: place.doc, line: place.line }, name, argument, body);
      if (directive.name === "parsed-literal") this.#parsedLiteral(directive.body);
      else if (argument.trimEnd().endsWith("::")) {
        this.readNested(withOpening(place, argument, slice(source, index + 1, end)));
      } else if (!readDirective(directive, this)) this.readNested(directive.body);
    }
    return end;
  }

  #parsedLiteral(body: Source): void {
    const source = dedent(trimBlankLines(body), TAB_SIZE);
    let unfilled: string | undefined;
    const fill = (all: string, name: string): string => this.#substitutions.get(name) ?? (unfilled = all);
    const lines = source.lines.map((text) => {
      const filled = text.replace(/(?<![\w|])\|([\w-]+)\|(?![\w|])/g, fill);
      return readInline(filled.replace(/``/g, ""), source.line).text;
    });
    const markers = [skipMarker(unfilled)];
    this.reading.out.code({ ...source, lines }, { language: "", form: "indented", markers });
  }

  #table(source: Source, index: number): number | undefined {
    const table = tableAt(source, index);
    if (!table) return undefined;
    const { out } = this.reading;
    let header: string[] = [];
    for (const row of table.rows) {
      const firstBlock = out.blockCount;
      const cells = row.cells.map((cell) => {
        if (!cell.lines.some((text) => /::$|^\.\. |^>>> /.test(text))) {
          return readInline(cell.lines.join("\n"), cell.line);
        }
        this.readNested(cell);
        return plain("");
      });
      if (row.isHeader) header = cells.map((cell) => foldSpaces(cell.text));
      else out.row(extentOf(row.source), cells, header, firstBlock);
    }
    out.markers.endTable();
    return table.end;
  }

  #title(source: Source, index: number): number | undefined {
    const { lines } = source;
    const hasOverline = isAdornment(lines[index]);
    const at = hasOverline ? index + 1 : index;
    const [title = "", underline = ""] = [lines[at]?.trim(), lines[at + 1]?.trimEnd()];
    if (title === "" || !isAdornment(underline) || underline.length < Math.min(4, title.length)) {
      return hasOverline ? index + 1 : undefined;
    }
    const style = underline[0].repeat(hasOverline ? 2 : 1);
    if (!this.#styles.includes(style)) this.#styles.push(style);
    const extent = extentOf(slice(source, at, at + 2));
    this.reading.out.heading(extent, this.#styles.indexOf(style) + 1, readInline(title, extent.line));
    return at + 2;
  }

  #doctest(source: Source, index: number): number | undefined {
    if (!/^>>>(?: |$)/.test(source.lines[index])) return undefined;
    const end = findLine(source.lines, index, isBlank);
    this.reading.out.code(slice(source, index, end), { language: "pycon", form: "indented" });
    return end;
  }

  /** An item of a bullet, numbered, field or option list. */
  #item(source: Source, index: number): number | undefined {
    const text = source.lines[index];
    const [bullet, options] = [BULLET.exec(text), OPTIONS.exec(text)];
    const mark = (bullet ?? options ?? FIELD.exec(text))?.[0];
    if (!mark) return undefined;
    const { body, end } = indentedAt(source, index + 1);
    const item = slice(source, index, end);
    const opening = text.slice(mark.length);
    // Under a bullet, the first line's text sets the margin; elsewhere the later lines do.
    const margin = bullet && opening ? indentOf(mark.replace(/\S/g, " "), TAB_SIZE) : undefined;
    const rest = margin ? item.lines.slice(1).map((line) => outdent(line, margin, TAB_SIZE)) : body.lines;
    const content = { ...item, lines: [opening, ...rest] };
    if (!options) this.readNested(content, "item");
    else {
      const firstEnd = findLine(content.lines, 1, isBlank);
      const first = slice(content, 0, content.lines[firstEnd - 1].endsWith("::") ? 1 : firstEnd);
      const inline = joinInlines([codeSpan(options[1], item.line), readInline(first.lines.join("\n"), item.line)], " ");
      this.reading.out.prose(extentOf(first), "item", inline);
      this.readNested(slice(content, opening.endsWith("::") ? 0 : first.lines.length));
    }
    return end;
  }

  #text(source: Source, index: number, kind: "paragraph" | "item"): number {
    const { lines } = source;
    const end = findLine(lines, index + 1, (text) => isBlank(text) || indentOf(text) > 0);
    this.paragraph(slice(source, index, end), kind);
    if (!lines[end - 1].trimEnd().endsWith("::")) return end;
    const start = findLine(lines, end, (text) => !isBlank(text));
    // A literal block may also be left at the margin, if its lines all start with the same prompt.
    const prompt = /^[$>%]/.exec(lines[start] ?? "")?.[0];
    const last = prompt ? findLine(lines, start, (text) => !text.startsWith(prompt)) : endOfIndented(lines, start, 1);
    if (prompt && !isBlank(lines[last])) return end;
    const language = this.reading.defaults.language.toLowerCase();
    this.reading.out.code(dedent(trimBlankLines(slice(source, start, last)), TAB_SIZE), { language, form: "indented" });
    return last;
  }
}
