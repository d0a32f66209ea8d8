import type { Inline } from "../inline.ts";
import type { Reading } from "../markup.ts";
import { findLine, isBlank, type Place, slice, type Source } from "../source.ts";

/** A Sphinx directive, which reStructuredText and MyST only spell differently. */
export interface Directive {
  readonly place: Place;
  readonly name: string;
  readonly argument: string;
  readonly options: ReadonlyMap<string, string>;
  readonly body: Source;
}

/** The reader of the markup that a directive stands in. */
export interface Host {
  readonly reading: Reading;
  readFile(source: Source): void;
  readNested(source: Source): void;
  paragraph(source: Source): void;
  inlineOf(text: string, line: number): Inline;
  /** Reads a source in which every block of code is a tab. */
  readCodeTabs(source: Source): void;
}

export type Handler = (directive: Directive, host: Host) => void;

/** Splits the `:name: value` lines off the start of a directive's content. */
export function directiveOf(place: Place, name: string, argument: string, content: Source): Directive {
  const options = new Map<string, string>();
  const { lines } = content;
  const isYaml = lines[0]?.trim() === "---";
  const option = isYaml ? /^\s*([\w-]+):(?:\s(.*))?$/ : /^\s*:([\w-]+):(?:\s(.*))?$/;
  const end = isYaml ? findLine(lines, 1, (text) => text.trim() === "---") + 1 : findLine(
    lines,
    0,
    (text) => !option.test(text) && (isBlank(text) || !option.test(lines[0]) || !/^\s/.test(text)),
  );
  for (const text of lines.slice(0, end)) {
    const [, key, value = ""] = option.exec(text) ?? [];
    if (key) options.set(key, value.trim().replace(/^(["'])(.*)\1$/, "$2"));
  }
  return { place, name: name.toLowerCase(), argument: argument.trim(), options, body: slice(content, end) };
}
