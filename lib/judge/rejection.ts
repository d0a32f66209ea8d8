import { escapeRegExp, undashed } from "../shell/flag_words.ts";

const UNKNOWN = "(?:unknown|unrecogni[sz]ed|unexpected|unsupported|undefined|illegal|invalid|bad|no such|ambiguous)";
const IS_UNKNOWN =
  "(?:which )?(?:is |was )?(?:unknown|not (?:a |an |recogni[sz]ed|found|defined|known|supported)|wasn't (?:expected|recogni[sz]ed)|does(?: not|n't) exist)";
const GAP = "[\\s:='\"`‘’“”(\\[-]{1,8}";
const CLOSE = "['\"`’”]?";
const END = "(?![\\w-])";

/** A parser's answer to what it does not have. */
export interface Refusal {
  /** The line that says so; "" if it was said in no words. */
  readonly line: string;
  readonly output: string;
}

/** The line in which a parser names this flag as one that it does not have. */
export function rejectionOfFlag(output: string | undefined, flag: string): string | undefined {
  const name = escapeRegExp(undashed(flag));
  // In a bundle such as -abc, parsers name the one letter.
  const named = flag.startsWith("--") ? name : `(?:${name}|[${undashed(flag).replace(/\W/g, "")}])`;
  return firstLine(output, [
    `${UNKNOWN} (?!value\\b)(?:\\w+ ){0,2}(?:option|flag|switch|argument|parameter|arg)(?:s|\\(s\\))?${GAP}${named}${END}(?!${CLOSE} for "-)`,
    `${UNKNOWN} (?:arguments|options|flags):.* -{0,2}${named}${END}`,
    `provided but not defined${GAP}${name}${END}`,
    `(?:option|flag|switch|argument)${GAP}${named}${CLOSE} ${IS_UNKNOWN}(?<!not an? )`,
  ]);
}

/** The line in which a parser names this word as a subcommand that it does not have. */
export function rejectionOfCommand(output: string | undefined, word: string): string | undefined {
  const name = escapeRegExp(word);
  return firstLine(output, [
    `${UNKNOWN} (?:(?:sub-?)?command|choice|action|verb|operation)s?${GAP}${name}${END}`,
    `(?:unknown|unrecogni[sz]ed|unexpected) arguments?${GAP}${name}${END}`,
    `(?:no help topic for|command not found|could not match|expected (?:a )?command but got)${GAP}${name}${END}`,
    `(?:command|found argument)${GAP}${name}${CLOSE} ${IS_UNKNOWN}`,
    `(?<![\\w-])${name}${CLOSE} is not an? (?:\\S+ ){0,2}(?:sub-?)?command`,
  ]);
}

/** The words that follow a parser's "did you mean". */
export function suggestedBy(output: string): string[] {
  const tip = /(?:did you mean|similar \w+ exists?|possible options|most similar \w+|maybe you meant)([^]{0,160})/i
    .exec(output)?.[1] ?? "";
  return tip.replace(/^(?: this| one of these)?\??\s*/, "").split("\n\n")[0].match(/[\w-]+(?::\w[\w-]*)*/g) ?? [];
}

function firstLine(output: string | undefined, patterns: readonly string[]): string | undefined {
  const pattern = new RegExp(patterns.join("|"), "i");
  return output?.split("\n").map((line) => line.slice(0, 400)).find((line) => pattern.test(line))
    ?.replace(/[\u2500-\u257f]/g, "").trim();
}
