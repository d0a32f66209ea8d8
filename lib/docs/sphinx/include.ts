import { between, type Include, lineRanges } from "../includes.ts";
import { extensionOf } from "../markup.ts";
import { slice, type Source } from "../source.ts";
import { code } from "./code.ts";
import type { Directive, Host } from "./directive.ts";

const LANGUAGES: Record<string, string> = { ".py": "python", ".rs": "rust", ".yml": "yaml", ".txt": "text" };

export function languageOfFile(path: string): string {
  return LANGUAGES[extensionOf(path)] ?? extensionOf(path).slice(1);
}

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

export function literalInclude(directive: Directive, host: Host): void {
  // One function out of a module was never meant to run by itself.
  if (directive.options.has("pyobject") || directive.options.has("diff")) return;
  const { options, argument } = directive;
  const emit = code(() => options.get("language") || options.get("code") || languageOfFile(argument));
  host.reading.includes.each(includeOf(directive), (body) => emit({ ...directive, body }, host));
}

export function include(directive: Directive, host: Host): void {
  const { options, argument } = directive;
  if (options.has("literal") || options.has("code")) return literalInclude(directive, host);
  // `<name>` is one of docutils' own files, and a file in another markup is a document of its own.
  if (argument.startsWith("<") || options.has("parser")) return;
  host.reading.includes.each(includeOf(directive), (part) => host.readFile(part));
}
