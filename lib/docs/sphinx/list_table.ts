import { extentOf } from "../builder.ts";
import { foldSpaces, joinInlines } from "../inline.ts";
import { dedent, findLine, isBlank, slice, type Source, trimBlankLines } from "../source.ts";
import type { Directive, Host } from "./directive.ts";

/** A list of rows, each a list of cells. */
export function listTable({ options, body }: Directive, host: Host): void {
  const { out } = host.reading;
  let header: string[] = [];
  items(dedent(body)).forEach((row, index) => {
    const firstBlock = out.blockCount;
    const cells = items(row).map((cell) => {
      const end = findLine(cell.lines, 0, (text) => isBlank(text) || /^(?:\.\. |```|:::)/.test(text));
      const hasBlocks = cell.lines.slice(end).some((text) => !isBlank(text));
      if (hasBlocks) host.readNested(cell);
      return hasBlocks ? joinInlines([]) : host.inlineOf(cell.lines.slice(0, end).join("\n"), cell.line);
    });
    if (index < Number(options.get("header-rows") ?? 0)) header = cells.map((cell) => foldSpaces(cell.text));
    else out.row(extentOf(trimBlankLines(row)), cells, header, firstBlock);
  });
  out.markers.endTable();
}

function items(list: Source): Source[] {
  const starts = list.lines.flatMap((text, index) => /^[-*+](?:\s|$)/.test(text) ? [index] : []);
  return starts.map((start, index) => {
    const item = slice(list, start, starts[index + 1]);
    return dedent({ ...item, lines: item.lines.with(0, ` ${item.lines[0].slice(1)}`) });
  });
}
