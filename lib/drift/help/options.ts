import { flagsIn } from "../../shell/flag_words.ts";

/** One entry of a help screen's list of options. */
export interface Option {
  readonly names: readonly string[];
  /** `rest`: the words after it are another program's command line. */
  readonly takes: "nothing" | "value" | "rest";
  /** The line that defines it and the next, where some parsers put the description. */
  readonly text: string;
}

const LONGEST_DEFINITION = 400;
const VALUE_TYPE =
  /^(?:strings?|u?int\d*s?|float\d*s?|duration|value|\w+(?:Array|Slice)|stringTo\w+|file|path|dir|num(?:ber)?|name)$/;

/** Reads a line such as `  -w, --width N   columns to draw`. */
export function readOption(line: string, next = ""): Option | undefined {
  const text = line.slice(0, LONGEST_DEFINITION).trim().replace(/^\*\s+(?=--)/, "");
  if (!/^--?(?:\[no-?\])?-?[A-Za-z\d?@#]/.test(text)) return undefined;

  const names: string[] = [];
  const values: string[] = [];
  for (const [index, column] of text.split(/\s{2,}|\t/).entries()) {
    // Some parsers give the short form and the value columns of their own.
    if (index > 0 && !/^--?\w/.test(column) && !/^(?:[A-Z_]{2,}(?: RANGE)?|<[^>]*>|\[\S+\|\S+\])$/.test(column)) break;
    const words = column.split(" ");
    const prose = words.findIndex((word, at) => !belongsToDefinition(word, at === words.length - 1 && index === 0));
    for (const word of prose < 0 ? words : words.slice(0, prose)) {
      const flags = word.startsWith("-") ? flagsIn(word.split(/[=<]/)[0]) : [];
      names.push(...flags);
      if (flags.length > 0) values.push(/^[^[]*?[=<](.*)/.exec(word)?.[1] ?? "");
      else if (!/^(?:[,|/]|or)$/.test(word)) values.push(word);
    }
    if (prose >= 0) break;
  }
  if (names.length === 0) return undefined;
  return { names, takes: takes(names, values.join(" ").trim(), text), text: `${text} ${next.trim()}` };
}

function belongsToDefinition(word: string, last: boolean): boolean {
  return last || /^(?:--?[\w[?@#]|[<[{(|,/]|or$|\.\.\.|[A-Z][A-Z\d_=:.-]*,?$)|[>\]}],?$|,$/.test(word) ||
    VALUE_TYPE.test(word);
}

function takes(names: readonly string[], value: string, line: string): Option["takes"] {
  if (/(?:cmd|command|args?|arguments?|program)[>\]]? ?\.\.\./i.test(value)) return "rest";
  if (names.some((name) => /^--?exec/.test(name))) return "rest";
  const required = value !== "" && (!/^(?:\[|\.\.\.)/.test(value) || value.includes("|"));
  return required || /\[(?:string|number|array|choices)\b/.test(line) ? "value" : "nothing";
}
