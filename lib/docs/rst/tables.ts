import { dedent, findLine, isBlank, slice, type Source, trimBlankLines } from "../source.ts";

const GRID_BORDER = /^\+[-=][-=+]*\+\s*$/;
const SIMPLE_BORDER = /^=+ +=[= ]*$/;
const MOST_COLUMNS = 50;

export interface Table {
  /** Each row's own lines, and its cells. */
  readonly rows: readonly { readonly source: Source; readonly cells: readonly Source[]; readonly isHeader: boolean }[];
  readonly end: number;
}

export function tableAt(source: Source, index: number): Table | undefined {
  if (GRID_BORDER.test(source.lines[index])) return gridTable(source, index);
  if (SIMPLE_BORDER.test(source.lines[index])) return simpleTable(source, index);
}

function column(row: Source, from: number, to: number | undefined): Source {
  return dedent(trimBlankLines({ ...row, lines: row.lines.map((text) => text.slice(from, to).trimEnd()) }));
}

function gridTable(source: Source, index: number): Table {
  const { lines } = source;
  const end = findLine(lines, index, (text) => !/^[+|]/.test(text));
  const rows = [];
  for (let top = index; top < end - 1;) {
    const bottom = findLine(lines, top + 1, (text) => !text.startsWith("|"));
    const row = slice(source, top + 1, bottom);
    const corners = [...lines[top].matchAll(/\+/g)].map((corner) => corner.index).slice(0, MOST_COLUMNS);
    // A corner with no wall below it lies over a cell that spans columns.
    const walls = corners.filter((at) => at === corners.at(-1) || row.lines.every((text) => text[at] === "|"));
    const cells = walls.slice(1).map((right, cell) => column(row, walls[cell] + 1, right));
    rows.push({ source: row, cells, isHeader: lines[bottom]?.startsWith("+=") ?? false });
    top = bottom;
  }
  return { rows, end };
}

function simpleTable(source: Source, index: number): Table {
  const { lines } = source;
  const starts = [...lines[index].matchAll(/=+/g)].map((run) => run.index).slice(0, MOST_COLUMNS);
  const border = (from: number): number => findLine(lines, from, (text) => SIMPLE_BORDER.test(text));
  const second = border(index + 1);
  const hasHeader = !isBlank(lines[second + 1]);
  const last = hasHeader ? border(second + 1) : second;
  const rows = [];
  for (let top = index + 1; top < last;) {
    const bottom = findLine(lines, top + 1, (text) => !isBlank(text.slice(0, starts[1])));
    const row = trimBlankLines(slice(source, top, bottom));
    const cells = starts.map((start, cell) => column(row, start, starts[cell + 1]));
    if (!/^[-= ]*$/.test(lines[top])) rows.push({ source: row, cells, isHeader: hasHeader && top < second });
    top = bottom;
  }
  return { rows, end: last + 1 };
}
