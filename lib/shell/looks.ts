import { isWellKnown } from "./well_known.ts";

/**
 * How much a line with no prompt looks like a command.
 * - `known`: it calls a known program or a path, or sets a variable.
 * - `shaped`: the program is unknown, but it has flags, a pipe or a redirection.
 * - `possible`: lower-case words, which output may be as well.
 */
export type Likeness = "known" | "shaped" | "possible" | "text";

/** Programs that are also English words, and so begin sentences. */
const SENTENCE = /^[a-z]+,? (?:\S+ ){0,2}(?:the|is|are|was|will|has|have|can|you|your|this|that|an|it|of|not) [a-z]+\b/;
const CODE =
  /^\S+ (?:[:<>~!=]?=|=>|:) |^\w[\w.]*\(.*\)[;,]?$|^(?:import|from|var|let|const|def|class|package|return|fn) /;
/** A version banner, a package manager's log, a result after an arrow, a table's row, or a folder on its own. */
const LOG_LINE =
  /^\S+,? (?:version )?v?\d+\.\d+\.\d+\S*(?: \(|$)|^npm (?:ERR!|WARN|error|warn) |\s(?:-{1,2}>|=>|→)\s|^\w+(?: {2,}\w+){2,}$|^~\/\.[\w/-]+$/;
const COLUMNS = /^[\w-]+(?: \S+){0,3} {2,}[A-Z][a-z]+ [a-z]|^\w+ {4,}\d[\d,.]* [a-z]/;

export function likeness(line: string, isProgram: (name: string) => boolean): Likeness {
  const text = line.trim().replace(/^! +/, "");
  const first = text.split(/[\s;|<>]/, 1)[0];
  const unquoted = text.replace(/'[^']*'|"[^"]*"|\s#.*/g, "");
  if (/^[A-Za-z_]\w*\+?=/.test(text) || /^[\w-]+ ?\(\) ?(?:\{|$)/.test(text)) return "known";
  if (CODE.test(text) || COLUMNS.test(text) || LOG_LINE.test(unquoted)) return "text";
  if (/^(?:if|for|while)\b.*[:{]$/.test(text) || first === "[" && !/ \](?:$|[ ;])/.test(text)) return "text";
  // In a query language, `.` is the input and `[` opens a list.
  if (first === "." && !/^\. [\w./~$"<]/.test(text) || /^\[ [[{]|^\[ \S+, /.test(text)) return "text";
  // A test runner's log, not the builtin.
  if (first === "test" && !/ (?:-[a-z]{1,2}|!?=) /.test(text)) return "text";
  if (/^(?:echo|printf|for|if|while|until|case|cd|mkdir)$/.test(first)) return "known";
  if (SENTENCE.test(unquoted) && !/ -\w| --\w|[|>]/.test(unquoted) && !(isProgram(first) && !isWellKnown(first))) {
    return "text";
  }
  if (isProgram(first.replace(/\.(?:exe|bat|cmd|ps1)$/, ""))) return "known";
  if (/^(?:\.\.?|~|\$\{?\w+\}?)\/[\w./+-]*[\w]$/.test(first)) return "known";
  if (/^(?:[({]|\[\[|<) ?[\w./~$"-]/.test(text)) {
    return text.split(/[\s({;]+/).slice(0, 4).some(isProgram) && !/^\{ ?"|^<\S/.test(text) ? "known" : "text";
  }
  if (!/^(?:[a-z_/][\w./+-]*|\d[a-z][\w-]*|\$[A-Z_]+|[A-Z][a-z]+-[A-Z]\w+|\.\\\S+)$/.test(first)) return "text";
  return /\s--?[A-Za-z]|\s(?:\||&&|>>?)\s/.test(unquoted) && !/\S {3,}\S/.test(unquoted) ? "shaped" : "possible";
}
