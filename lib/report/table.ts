import Table from "cli-table3";

const BORDERS = ["top", "bottom"].flatMap((side) => [side, `${side}-mid`, `${side}-left`, `${side}-right`])
  .concat("left", "left-mid", "mid", "mid-mid", "right", "right-mid");

const CHARS = { ...Object.fromEntries(BORDERS.map((border) => [border, ""])), middle: "  " };

/** The library's layout is quadratic in rows, so a long table is drawn in parts that share their widths. */
const ROWS_IN_A_PART = 40;

/** Aligns single-line cells, which may be coloured or hold wide characters, and gives a line for each row. */
export function alignColumns(rows: readonly (readonly string[])[], rightAligned: readonly number[] = []): string[] {
  const parts = [...Map.groupBy(rows, (_, index) => Math.floor(index / ROWS_IN_A_PART)).values()];
  const drawn = parts.map((part) => draw(part, rightAligned, []));
  if (parts.length <= 1) return drawn.flatMap(({ lines }) => lines);
  const widths = rows[0].map((_, column) => Math.max(...drawn.map(({ widths }) => widths[column] ?? 0)));
  return parts.flatMap((part) => draw(part, rightAligned, widths).lines);
}

function draw(rows: readonly (readonly string[])[], rightAligned: readonly number[], widths: readonly number[]) {
  const table = new Table({
    chars: CHARS,
    style: { "padding-left": 0, "padding-right": 0, border: [], head: [] },
    colAligns: rows[0].map((_, column) => rightAligned.includes(column) ? "right" : "left"),
    colWidths: [...widths],
  });
  table.push(...rows.map((row) => [...row]));
  return { lines: table.toString().split("\n"), widths: table.options.colWidths };
}
