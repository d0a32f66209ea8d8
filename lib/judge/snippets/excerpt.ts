import type { Raised } from "./report.ts";

/** Signs that a snippet was written to be read, and not to be run. */

const COMMENT = /(?:^|\s)(?:#|\/\/).*/;
const ELISION = /(?<![\w.])(?:\.\.\.|…)(?![\w$[({.])|…/;
/** As in `user = { /* your data *\/ }`. An empty body of a function or a `catch` is whole. */
const ONLY_COMMENT = /[=(,:] ?[{[(]\s*(?:\/\*[^*]{0,200}\*\/|(?:\/\/|#).*\n)\s*[}\])]/;
const SIGNS: readonly (readonly [RegExp, string])[] = [
  [/(?<![\w>])<[A-Za-z][\w -]{0,40}>|\{\{ ?\w+ ?\}\}|\{%/, "a placeholder"],
  [/\[ ?, ?\w|\w\?[:,)]|\) ?(?:->|→|⇒) ?\w.*[^:{]$|^[\w.]+\(.*\w: ?\w.*\)|\( ?\*,|^[A-Z]\w*<.*>;?$/, "a signature"],
  [
    /^(?:(?:async |get |static )?(?!if|for|while|switch)\w+ ?\(.*\) ?\{|(?:public|private|protected) |["']?[\w-]+["']?(?::| +=>) |[.@]\w|return\b)/,
    "part of something larger",
  ],
  [/^(?:[$>%!] ?\w|In \[|Out\[|=> |[+-] |\\\\|(?:npm|pip|yarn) )|<\/|\/>/, "text that is not code"],
];

function bare(code: string): string {
  return code.replace(/"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g, '""').replace(/^\s*(?:>>>|\.\.\.)(?: |$)(?=.)/gm, "");
}

/** Something is left out, in the code or in a comment that stands for it. */
export function isElided(code: string): boolean {
  return ELISION.test(bare(code)) || ONLY_COMMENT.test(code) ||
    /(?:#|\/\/|\/\*) ?(?:snip|your code|rest of|more code|etc\b|omitted)/i.test(code);
}

/** What, in code that does not parse, shows that it was never meant to. */
export function signOfExcerpt(code: string, { line = 1, message }: Raised): string | undefined {
  const lines = bare(code).split("\n").map((line) => line.slice(0, 300).replace(COMMENT, ""));
  // An elision explains an error beside it. In a comment, it explains only a body or an ending that is missing.
  const beside = lines.slice(Math.max(0, line - 3), line + 1).join("\n");
  const isUnfinished = /indent|outside|EOF|never closed|unmatched/i.test(message) || line >= lines.length ||
    lines.join("").split(/[([{]/).length !== lines.join("").split(/[)\]}]/).length && !/unterminated/i.test(message);
  if (isElided(beside) || isUnfinished && isElided(code) || /^\.\.\.(?:$| \w+ \w+)/m.test(code)) return "an elision";
  if (isUnfinished && /:\n\s+#/.test(code.split("\n").slice(Math.max(0, line - 3), line + 1).join("\n"))) {
    return "a comment in place of a body";
  }
  return SIGNS.find(([pattern]) => lines.some((line) => pattern.test(line)))?.[1];
}

/** An excerpt is cut between lines, so that does not explain one string left open amid whole code. */
export function lacksClosingQuote(code: string, { line = 1, message }: Raised): boolean {
  const lines = bare(code).split("\n").map((text) => text.replace(COMMENT, "").replaceAll('""', ""));
  const open = lines.filter((text) => /["']/.test(text));
  return /unterminated string/i.test(message) && open.length === 1 && line < lines.length &&
    /[(=,:] ?["'](?!.*(?:\.\.\.|…))/.test(open[0]);
}

const STRING = /"([^"\n]{1,300})"|'([^'\n]{1,300})'/g;

export function stringsIn(code: string): string[] {
  // What a session prints is not part of its code.
  const typed = /^>>> /m.test(code) ? code.replace(/^(?!>>> |\.\.\. ).*/gm, "") : code;
  return [...typed.matchAll(STRING)].map(([, double, single]) => double ?? single);
}
