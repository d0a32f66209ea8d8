import { findLine, indentOf, outdentAll, slice, type Source } from "../source.ts";

export const FENCE = /^[ \t]*(`{3,}(?!`)(?=[^`]*$)|~{3,})(.*)/s;
const MAGIC_LINE = /^\s*(?:#|\/\/|\{?\/\*|<!--) ?highlight-(?:next-line|start|end)\b/;
const MAGIC_END = /(?<![ \t])[ \t]*(?:#|\/\/) (?:\[!code [^\]]{1,40}\]|\(\d+\)!)$/;

export interface Fence {
  readonly info: string;
  readonly body: Source;
  /** The index after its last line. */
  readonly end: number;
}

/** Unlike marked's, this rule takes a fence at any indentation, as MDX and MkDocs do. */
export function fenceAt(source: Source, index: number): Fence | undefined {
  const [, mark, info] = FENCE.exec(source.lines[index]) ?? [];
  if (!mark) return undefined;
  const indent = indentOf(source.lines[index]);
  const closes = (text: string): boolean =>
    text.includes(mark) && /^(?:`+|~+)$/.test(text.trim()) && indentOf(text) < (indent < 4 ? 4 : indent + 4);
  const close = findLine(source.lines, index + 1, closes);
  return { info: info.trim(), body: outdentAll(slice(source, index + 1, close), indent), end: close + 1 };
}

/** It runs to the end, or to the closing fence of a later block, whose opening one it then holds. */
export function isUnclosed({ info, body, end }: Fence, source: Source, index: number): boolean {
  const mark = FENCE.exec(source.lines[index])![1];
  return end > source.lines.length && body.lines.length > 0 ||
    !/^(?:md|mdx|markdown|\{)/i.test(info) &&
      body.lines.some((text) => text.startsWith(mark) && /^\W+\w+ *$/.test(text));
}

/** Without the comments that only steer a site's highlighting. Their lines stay, and still continue a command. */
export function asShown(body: Source): Source {
  let continued = false;
  const lines = body.lines.map((text) => {
    const shown = MAGIC_LINE.test(text) ? (continued ? "\\" : "") : text.replace(MAGIC_END, "");
    continued = shown.endsWith("\\");
    return shown;
  });
  return { ...body, lines };
}
