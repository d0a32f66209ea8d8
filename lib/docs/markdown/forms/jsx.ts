import { decodeHTML } from "entities/decode";
import { attributesOf } from "../../markers/info.ts";
import { skipMarker } from "../../markers/marker.ts";
import { countNewlines, dedent, findLine, isBlank, placeOf, slice, type Source, trimBlankLines } from "../../source.ts";
import { fenceAt } from "../fence.ts";
import type { Form, MarkdownReader } from "../reader.ts";

const IMPORT = /^import (\w+) from ["']([^"']+)["']/;
/** A name in capitals, such as `<FILE>`, is a placeholder unless it closes itself. */
const COMPONENT = /^\s*<\/?[A-Z](?:[a-z][\w.]*(?:[\s/>]|$)|\w* ?\/>)/;

/** Notes the files that a page imports. Docusaurus reads `.md` as MDX too, so this holds in both. */
export const importStatement: Form = {
  start: /^import (?:[\w{}*, ]+ from )?["'][^"']+["'];?\s*$/,
  read(source, index, reader) {
    const [, name, path] = IMPORT.exec(source.lines[index]) ?? [];
    if (name) reader.imports.set(name, path.replace(/^!*raw-loader!|\?raw$/, "").replace(/^@site/, ""));
    return index + 1;
  },
};

/** In MDX, any other `import` or `export` runs to the next blank line. */
export const moduleCode: Form = {
  start: /^(?:import [{*]|export (?:const|let|default|function|async|\{))/,
  read: (source, index) => findLine(source.lines, index + 1, (text) => isBlank(text) || IMPORT.test(text)),
};

export const jsxComment: Form = {
  start: /^\s*\{ ?\/\*/,
  read(source, index, { out }) {
    const end = findLine(source.lines, index, (text) => text.includes("*/")) + 1;
    const text = source.lines.slice(index, end).join("\n");
    out.markers.comment(placeOf(source, index), text.slice(text.indexOf("/*") + 2).split("*/")[0]);
    return end;
  },
};

/** Docusaurus unwraps this fence, so a tag may open in one and close in another. */
export const mdxCodeBlock: Form = {
  start: /^\s*`{3,}mdx-code-block\s*$/,
  read(source, index, reader) {
    const { body, end } = fenceAt(source, index)!;
    reader.readNested(body);
    return end;
  },
};

export const component: Form = {
  start: COMPONENT,
  read(source, index, reader) {
    const tag = tagAt(source, index);
    if (!tag) return undefined;
    const name = /<(\w*)/.exec(tag.text)![1];
    const imported = reader.imports.get(name);
    if (name === "CodeBlock" && !tag.text.endsWith("/>")) return codeBlock(source, tag, reader);
    if (imported && /\.mdx?$/.test(imported)) {
      reader.reading.includes.each(
        { place: placeOf(source, index), target: imported },
        (part) => reader.readFile(part),
      );
    } else reader.html.read({ ...placeOf(source, index), lines: [tag.text] });
    if (!isBlank(tag.rest)) reader.readNested({ ...placeOf(source, tag.last), lines: [tag.rest.trim()] });
    return tag.last + 1;
  },
};

interface Tag {
  /** On one line, and without its `{expressions}`. */
  readonly text: string;
  readonly last: number;
  /** What follows it on its last line. */
  readonly rest: string;
}

function tagAt({ lines }: Source, index: number): Tag | undefined {
  let text = "";
  let depth = 0;
  for (let last = index; last < Math.min(lines.length, index + 60); last++) {
    if (last > index && depth === 0 && /^\s*(?:<|$)/.test(lines[last])) return undefined;
    for (const { 0: piece, index: at } of lines[last].matchAll(/"[^"]*"|[{}>"]|[^{}>"]+/g)) {
      if (piece === "{") depth++;
      else if (piece === "}") depth--;
      else if (depth === 0) text += piece;
      if (piece === ">" && depth === 0) return { text, last, rest: lines[last].slice(at + 1) };
    }
    text += " ";
  }
}

function codeBlock(source: Source, tag: Tag, reader: MarkdownReader): number {
  const end = findLine(source.lines, tag.last, (text) => text.includes("</CodeBlock>")) + 1;
  const inner = [tag.rest, ...slice(source, tag.last + 1, end).lines].join("\n").split("</CodeBlock>")[0];
  const named = attributesOf(tag.text);
  const language = (named.get("language") ?? named.get("className") ?? "").replace(/^language-/, "").toLowerCase();
  const emit = (body: Source, unfilled?: string): void => {
    const markers = [skipMarker(unfilled)];
    reader.out.code(dedent(trimBlankLines(body)), { language, form: "fenced", title: named.get("title"), markers });
  };
  const place = placeOf(source, tag.last);
  const imported = reader.imports.get(/^\{(\w+)\}$/.exec(inner.trim())?.[1] ?? "");
  const template = /^\{`(.*)`\}$/s.exec(inner.trim())?.[1];
  if (imported) reader.reading.includes.each({ place, target: imported }, emit);
  else if (template) {
    const lines = template.split("\n").map((text) => text.replace(/\\([\\`$])/g, "$1"));
    const offset = countNewlines(inner.slice(0, inner.indexOf("`")));
    emit({ ...placeOf(place, offset), lines }, /(?<!\\)\$\{[^{}]*\}/.exec(template)?.[0]);
  } else emit({ ...place, lines: inner.split("\n").map((text) => decodeHTML(text)) }, /\{[^{}]*\}/.exec(inner)?.[0]);
  return end;
}
