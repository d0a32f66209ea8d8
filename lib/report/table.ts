import Table from "cli-table3";

const BORDERS = ["top", "bottom"].flatMap((side) => [side, `${side}-mid`, `${side}-left`, `${side}-right`])
  .concat("left", "left-mid", "mid", "mid-mid", "right", "right-mid");

/** Aligns single-line cells, which may be coloured or hold wide characters, and gives a line for each row. */
export function alignColumns(rows: readonly (readonly string[])[], rightAligned: readonly number[] = []): string[] {
  if (rows.length === 0) return [];
  const table = new Table({
    chars: { ...Object.fromEntries(BORDERS.map((border) => [border, ""])), middle: "  " },
    style: { "padding-left": 0, "padding-right": 0, border: [], head: [] },
    colAligns: rows[0].map((_, column) => rightAligned.includes(column) ? "right" : "left"),
  });
  // The library's layout is quadratic in rows, so each column goes in as one tall cell.
  table.push(rows[0].map((_, column) => rows.map((row) => row[column]).join("\n")));
  return table.toString().split("\n");
}
