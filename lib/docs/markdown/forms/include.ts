import { between, type Include, lineRanges } from "../../includes.ts";
import { attributesOf } from "../../markers/info.ts";
import { dedent, findLine, type Place, placeOf, type Source } from "../../source.ts";
import { languageOfFile } from "../../sphinx/include.ts";
import type { Form } from "../reader.ts";

const SCISSORS = /^\s*-+8<-+(?:\s|$)/;

/** The include that a line asks for, in the spelling of MkDocs, mdBook or VitePress. */
export function includeAt(line: string, place: Place): Include | undefined {
  const text = line.trim();
  const snippet = /^-+8<-+ +(["'])(.+)\1$/.exec(text)?.[2];
  if (snippet) return snippetInclude(snippet, place);
  const [, book, part] = /^\{\{ ?#(?:rustdoc_)?include +([^\s:}]+)(?::([^\s}]+))? ?\}\}$/.exec(text) ?? [];
  if (book) return { place, target: book, pick: partOf(part, `ANCHOR: ${part}`, `ANCHOR_END: ${part}`) };
  const [, page, rest] = /^\{%-? *include(?:-markdown)? +["']([^"']+)["'](.*)%\}$/.exec(text) ?? [];
  if (page) {
    const options = attributesOf(rest);
    const pick = (file: Source): Source[] => between(file, options.get("start"), options.get("end"));
    return { place, target: page.startsWith(".") ? page : `/${page}`, pick };
  }
  const [, press, region, range] =
    /^(?:<!-- ?@include:|<<<) *([^\s#{]+?)(?:#([\w-]+))?(?:\{([^{}]*)\})?(?: ?-->| \[.*\])?$/.exec(text) ?? [];
  if (!press) return undefined;
  const lines = text.startsWith("<!") ? range?.replace(",", ":") : undefined;
  return { place, target: press.replace(/^@/, ""), pick: partOf(region ?? lines, `#region ${region}`, "#endregion") };
}

function snippetInclude(snippet: string, place: Place): Include {
  const [, path, part] = /^(.*?)(?::(?!\/\/)([\w:,-]+))?$/s.exec(snippet.slice(0, 1000))!;
  const pick = partOf(part?.replace(/^\d+$/, "$&:"), `[start:${part}]`, `[end:${part}]`);
  return { place, target: path.includes("://") ? path : `/${path}`, pick };
}

/** A part is a range of lines, or the name of what lies between two marks. */
function partOf(part: string | undefined, start: string, end: string): Include["pick"] {
  if (!part) return undefined;
  return (file) => /^[\d:,]+$/.test(part) ? lineRanges(file, part) : between(file, start, end);
}

export const include: Form = {
  start: /^\s*(?:-+8<-+|\{\{ ?#include|\{%-? *include|<!-- ?@include:|<<< )/,
  read(source, index, reader) {
    const text = source.lines[index];
    const { includes } = reader.reading;
    const one = includeAt(text, placeOf(source, index));
    if (one && text.trim().startsWith("<<<")) {
      const title = /\[([^[\]]+)\]$/.exec(text)?.[0] ?? "";
      includes.each(one, (part) => reader.fence({ info: `${languageOfFile(part.doc)} ${title}`, body: dedent(part) }));
    } else if (one) includes.each(one, (part) => reader.readFile(part));
    if (one) return index + 1;
    if (!/^-+8<-+$/.test(text.trim())) return undefined;
    const close = findLine(source.lines, index + 1, (line) => SCISSORS.test(line));
    const names = source.lines.slice(index + 1, close).map((line) => line.trim());
    if (close === source.lines.length) return undefined;
    names.forEach((name, offset) => {
      if (!/^[^;\s]\S*$/.test(name)) return;
      includes.each(snippetInclude(name, placeOf(source, index + 1 + offset)), (part) => reader.readFile(part));
    });
    return close + 1;
  },
};
