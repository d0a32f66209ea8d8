import { extentOf } from "./builder.ts";
import { between, type Include, lineRanges } from "./includes.ts";
import { codeSpan, type Inline, joinInlines, oneLine } from "./inline.ts";
import { skipMarker } from "./markers/marker.ts";
import { extensionOf, type Reading } from "./markup.ts";
import { dedent, findLine, isBlank, type Place, slice, type Source, trimBlankLines } from "./source.ts";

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

type Handler = (directive: Directive, host: Host) => void;

const LANGUAGES: Record<string, string> = { ".py": "python", ".rs": "rust", ".yml": "yaml", ".txt": "text" };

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

export function languageOfFile(path: string): string {
  return LANGUAGES[extensionOf(path)] ?? extensionOf(path).slice(1);
}

function code(language: (directive: Directive, host: Host) => string | undefined): Handler {
  return (directive, host) => {
    const { name, options, body } = directive;
    const unfilled = options.has("substitutions") && body.lines.some((text) => /\|\w+\||\{\{/.test(text));
    const skip = unfilled
      ? ":substitutions:"
      : options.has("skipif")
      ? ":skipif:"
      : options.get("options")?.includes("+SKIP") && ":options: +SKIP";
    host.reading.out.code(dedent(trimBlankLines(body)), {
      language: (language(directive, host) || host.reading.defaults.language).toLowerCase(),
      form: "fenced",
      title: options.has("caption") ? captionOf(directive, host) : undefined,
      markers: [skipMarker(skip), { directives: name === "testoutput" ? { output: true } : {} }],
    });
  };
}

function captionOf({ options, place }: Directive, host: Host): string {
  return host.inlineOf(options.get("caption")!, place.line).text.replaceAll("`", "");
}

const namedCode = code(({ argument, options }) => argument.split(" ")[0] || options.get("language"));

function includeOf({ place, argument, options }: Directive): Include {
  const pick = (file: Source): Source[] => {
    const [at, until] = [options.get("start-at"), options.get("end-at")];
    const numbered = slice(file, Number(options.get("start-line") ?? 0), Number(options.get("end-line") ?? Infinity));
    return between(numbered, options.get("start-after") ?? at, options.get("end-before") ?? until).flatMap((part) => {
      const from = part.line - file.line;
      const wider = slice(file, from - (at ? 1 : 0), from + part.lines.length + (until ? 1 : 0));
      return options.has("lines") ? lineRanges(wider, options.get("lines")!) : [wider];
    });
  };
  return { place, target: argument, pick };
}

function literalInclude(directive: Directive, host: Host): void {
  // One function out of a module was never meant to run by itself.
  if (directive.options.has("pyobject") || directive.options.has("diff")) return;
  const { options, argument } = directive;
  const emit = code(() => options.get("language") || options.get("code") || languageOfFile(argument));
  host.reading.includes.each(includeOf(directive), (body) => emit({ ...directive, body }, host));
}

function include(directive: Directive, host: Host): void {
  const { options, argument } = directive;
  if (options.has("literal") || options.has("code")) return literalInclude(directive, host);
  // `<name>` is one of docutils' own files, and a file in another markup is a document of its own.
  if (argument.startsWith("<") || options.has("parser")) return;
  host.reading.includes.each(includeOf(directive), (part) => host.readFile(part));
}

function tabSet(read: (host: Host, body: Source) => void): Handler {
  return ({ body }, host) => {
    host.reading.out.endTabSet();
    read(host, body);
    host.reading.out.endTabSet();
  };
}

function tab({ argument, options, body }: Directive, host: Host): void {
  if (options.has("new-set")) host.reading.out.endTabSet();
  host.reading.out.tab(argument, () => host.readNested(body));
}

function codeTab(directive: Directive, host: Host): void {
  host.reading.out.tab(directive.argument.replace(/^\S+ +/, ""), () => namedCode(directive, host));
}

function dropdown({ argument, body }: Directive, host: Host): void {
  host.reading.out.details(argument, () => host.readNested(body));
}

function admonition({ place, argument, body }: Directive, host: Host): void {
  host.paragraph({ ...place, lines: [argument] });
  host.readNested(body);
}

function described({ place, argument, body }: Directive, host: Host): void {
  host.reading.out.prose({ ...place, endLine: place.line }, "item", codeSpan(argument, place.line));
  host.readNested(body);
}

/** A list of rows, each a list of cells. */
function listTable({ options, body }: Directive, host: Host): void {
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
    if (index < Number(options.get("header-rows") ?? 0)) header = cells.map((cell) => oneLine(cell.text));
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

const HANDLERS: readonly (readonly [RegExp, Handler])[] = [
  [/^(?:code|code-block|sourcecode|code-cell)$/, namedCode],
  [/^prompt$/, code(({ argument, options }) => argument.split(" ")[0] || options.get("language") || "sh")],
  [/^doctest$/, code(() => "pycon")],
  [/^(?:testcode|jupyter-execute)$/, code(() => "python")],
  [/^testoutput$/, code(() => "text")],
  [/^ipython$/, code(() => "ipython")],
  [/^highlight$/, ({ argument }, host) => host.reading.defaults.language = argument === "default" ? "" : argument],
  [/^include$/, include],
  [/^literalinclude$/, literalInclude],
  [/^(?:tabs|tab-set)$/, tabSet((host, body) => host.readNested(body))],
  [/^tab-set-code$/, tabSet((host, body) => host.readCodeTabs(body))],
  [/^(?:tab|tab-item|group-tab|tabbed)$/, tab],
  [/^code-tab$/, codeTab],
  [/^(?:dropdown|collapse|toggle)$/, dropdown],
  [/^list-table$/, listTable],
  [/^(?:option|cmdoption|envvar|describe)$/, described],
  [
    /^(?:note|tip|hint|important|warning|caution|attention|danger|error|seealso|admonition|topic|sidebar|rubric)$/,
    admonition,
  ],
  [
    /^(?:version(?:added|changed)|deprecated|only|container|table|card|grid.*|margin|div)$/,
    ({ body }, host) => host.readNested(body),
  ],
  // These hold no instructions that a reader of the built page would see.
  [
    /^(?:toctree|contents|index|meta|image|figure|raw|math|graphviz|mermaid|uml|plot|todo|test(?:setup|cleanup))$/,
    () => {},
  ],
];

/** False if the directive is not one that is known here. */
export function readDirective(directive: Directive, host: Host): boolean {
  const handler = HANDLERS.find(([names]) => names.test(directive.name))?.[1];
  handler?.(directive, host);
  return handler !== undefined;
}
