import { codeSpan } from "../inline.ts";
import { dedent, type Source } from "../source.ts";
import { code, namedCode } from "./code.ts";
import type { Directive, Handler, Host } from "./directive.ts";
import { include, literalInclude } from "./include.ts";
import { listTable } from "./list_table.ts";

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

function testSetUp({ body }: Directive, { reading: { defaults } }: Host): void {
  defaults.setUp = [...defaults.setUp ?? [], dedent(body).lines.join("\n")];
}

const HANDLERS: readonly (readonly [RegExp, Handler])[] = [
  [/^(?:code|code-block|sourcecode|code-cell)$/, namedCode],
  [/^prompt$/, code(({ argument, options }) => argument.split(" ")[0] || options.get("language") || "sh")],
  [/^doctest$/, code(() => "pycon")],
  [/^(?:testcode|jupyter-execute)$/, code(() => "python")],
  [/^testsetup$/, testSetUp],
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
    /^(?:toctree|contents|index|meta|image|figure|raw|math|graphviz|mermaid|uml|plot|todo|testcleanup)$/,
    () => {},
  ],
];

/** False if the directive is not one that is known here. */
export function readDirective(directive: Directive, host: Host): boolean {
  const handler = HANDLERS.find(([names]) => names.test(directive.name))?.[1];
  handler?.(directive, host);
  return handler !== undefined;
}
