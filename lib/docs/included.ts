import { isReadme } from "./conventions.ts";
import { includePaths } from "./includes.ts";
import { extensionOf } from "./markup.ts";
import { textOf } from "./navigation.ts";

/** Includes of a whole file. Each captures the target; `rooted` ones start at the site's root. */
const WHOLE_FILE = [
  { pattern: /^ *-+8<-+ +["']([^"'\n:]+)["']/gm, rooted: true },
  { pattern: /^ *(?:\.\. include::|(?:```|:::)\{include\}) +(\S+) *$(?!\r?\n *:(?:start|end|literal|code))/gm },
  { pattern: /^include::([^[\n]+)\[(?:leveloffset=[+\d]+)?\]/gm },
  { pattern: /^import \w+ from ["'](\.[^"'\n]+)["']/gm },
  {
    pattern:
      /^ *(?:\{% include-markdown ["']|<!-- ?@include: ?|\{\{ ?#include )([^\s"'{}:>]+?)["']? ?(?:%\}|-->|\}\})/gm,
  },
];
const OWN_CODE = /^[ \t>]*(?:(?:```|~~~) ?\w|>>> |----|\.\. (?:code|sourcecode|literalinclude))|\w::\r?$|^ {4,}\$ /m;

/**
 * The documents that would only repeat another: those that another includes whole, and pages that include the README
 * and add no code. The README itself is always checked under its own name.
 */
export function repeatedDocuments(paths: readonly string[], read: (path: string) => string | undefined): Set<string> {
  const known = new Set(paths);
  const repeated = new Set<string>();
  const includes = new Map(paths.map((path) => {
    const text = textOf(path, read);
    const included = includedBy(path, text).filter((other) => known.has(other) && other !== path);
    if (included.some(isReadme) && !isReadme(path) && !OWN_CODE.test(text)) repeated.add(path);
    const sameMarkup = (other: string): boolean => extensionOf(path).startsWith(extensionOf(other));
    return [path, repeated.has(path) ? [] : included.filter((other) => !isReadme(other) && sameMarkup(other))];
  }));
  // Going down from the pages that nothing includes leaves the members of a cycle to be read on their own.
  const included = new Set([...includes.values()].flat());
  const reached = new Set(paths.filter((path) => !included.has(path)).flatMap((path) => includes.get(path)!));
  for (const path of reached) for (const other of includes.get(path)!) reached.add(other);
  return repeated.union(reached);
}

function includedBy(path: string, text: string): string[] {
  if (!/include|8<|import /.test(text)) return [];
  return WHOLE_FILE.flatMap(({ pattern, rooted }) =>
    [...text.matchAll(pattern)].flatMap(([, target]) => includePaths(path, rooted ? `/${target}` : target))
  );
}
