import { attributesOf } from "../markers/info.ts";
import { dedent, findLine, isBlank, type Source, trimBlankLines } from "../source.ts";

/** A bar that starts a cell, with the span and style that may stand before it. */
const BAR = /(?:(?<=^|\s)[\d.+*<^>]{0,8}[adehlms]?)?(?<!\\)\|/;

export interface Table {
  readonly header?: readonly Source[];
  readonly rows: readonly (readonly Source[])[];
}

/** Cells flow into rows, as many to a row as `cols` says or the first line holds. */
export function readTable(body: Source, attributeList: string): Table {
  const cells: { doc: string; line: number; lines: string[] }[] = [];
  body.lines.forEach((text, index) => {
    const [continued, ...opened] = text.split(BAR).map((part) => part.replaceAll("\\|", "|"));
    cells.at(-1)?.lines.push(continued);
    for (const part of opened) cells.push({ doc: body.doc, line: body.line + index, lines: [part.trim()] });
  });
  const firstLine = cells.filter((cell) => cell.line === cells[0].line).length;
  const width = columnCount(attributesOf(attributeList).get("cols")) || firstLine;
  const trimmed = cells.map((cell) =>
    dedent(trimBlankLines(cell).lines.length > 0 ? trimBlankLines(cell) : { ...cell, lines: [] })
  );
  const rows = [];
  for (let start = 0; start < trimmed.length; start += width) rows.push(trimmed.slice(start, start + width));
  const standsApart = firstLine === width && findLine(body.lines, 0, isBlank) === 1;
  const hasHeader = /(?<!no)header/.test(attributeList) || (standsApart && !attributeList.includes("noheader"));
  return hasHeader ? { header: rows[0], rows: rows.slice(1) } : { rows };
}

function columnCount(cols: string | undefined): number {
  if (cols === undefined || /^\d+$/.test(cols)) return Number(cols ?? 0);
  return cols.split(/[,;]/).reduce((sum, column) => sum + Number(/^ ?(\d+)\*/.exec(column)?.[1] ?? 1), 0);
}
