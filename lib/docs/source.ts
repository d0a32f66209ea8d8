/** Consecutive lines of one file, with whatever holds them already taken off. `lines[i]` is on `line + i`. */
export interface Source extends Place {
  readonly lines: readonly string[];
}

export interface Place {
  readonly doc: string;
  readonly line: number;
}

export function sourceOf(doc: string, text: string): Source {
  const lines = text.replace(/^\uFEFF/, "").split(/\r\n?|\n/);
  return { doc, line: 1, lines: lines.at(-1) === "" ? lines.slice(0, -1) : lines };
}

export function slice({ doc, line, lines }: Source, from: number, to?: number): Source {
  return { doc, line: line + from, lines: lines.slice(from, to) };
}

export function placeOf({ doc, line }: Place, offset: number): Place {
  return { doc, line: line + offset };
}

export function isBlank(text: string | undefined): boolean {
  return !/[^ \t]/.test(text ?? "");
}

export function countNewlines(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/** The first index from `from` whose line passes, or the number of lines. */
export function findLine(lines: readonly string[], from: number, passes: (text: string) => boolean): number {
  let index = from;
  while (index < lines.length && !passes(lines[index])) index++;
  return Math.min(index, lines.length);
}

/** In columns. */
export function indentOf(text: string, tabSize = 4): number {
  let column = 0;
  for (let at = 0; text[at] === " " || text[at] === "\t"; at++) {
    column += text[at] === " " ? 1 : tabSize - column % tabSize;
  }
  return column;
}

/** Takes off up to `columns` of indentation. Tabs beyond it stay tabs, as a Makefile needs. */
export function outdent(text: string, columns: number, tabSize = 4): string {
  let column = 0;
  let at = 0;
  for (; column < columns && (text[at] === " " || text[at] === "\t"); at++) {
    column += text[at] === " " ? 1 : tabSize - column % tabSize;
  }
  return " ".repeat(Math.max(0, column - columns)) + text.slice(at);
}

export function outdentAll(source: Source, columns: number, tabSize = 4): Source {
  return { ...source, lines: source.lines.map((text) => outdent(text, columns, tabSize)) };
}

/** Takes off the indentation that all lines share. */
export function dedent(source: Source, tabSize = 4): Source {
  const shared = source.lines.reduce(
    (least, text) => isBlank(text) ? least : Math.min(least, indentOf(text, tabSize)),
    Infinity,
  );
  return shared === Infinity ? source : outdentAll(source, shared, tabSize);
}

export function trimBlankLines(source: Source): Source {
  const first = findLine(source.lines, 0, (text) => !isBlank(text));
  return slice(source, first, source.lines.findLastIndex((text) => !isBlank(text)) + 1);
}

/** Where the lines from `from` stop being blank or indented by `columns`. */
export function endOfIndented(lines: readonly string[], from: number, columns: number, tabSize = 4): number {
  return findLine(lines, from, (text) => indentOf(text, tabSize) < columns && !isBlank(text));
}
