import { flagsIn } from "../../shell/flag_words.ts";
import { readSubcommands, type Subcommand } from "./commands.ts";
import { type Option, readOption } from "./options.ts";

export interface HelpScreen {
  readonly text: string;
  /** By each of their names. */
  readonly options: ReadonlyMap<string, Option>;
  /** The options, and the flags of the usage lines. */
  readonly flags: ReadonlySet<string>;
  /** Every flag that it names anywhere, in descriptions and examples too. */
  readonly named: ReadonlySet<string>;
  readonly subcommands: readonly Subcommand[];
}

/** Nothing if the text is not a help screen. `command` is the program and the subcommands it was asked about. */
export function readHelp(text: string, command: readonly string[]): HelpScreen | undefined {
  const lines = text.split("\n").map(unframed);
  const defined = lines.flatMap((line, index) => readOption(line, lines[index + 1]) ?? []);
  const subcommands = readSubcommands(lines, command);
  const usage = usageLines(lines);
  if (usage.length === 0 && defined.length < 2 && subcommands.length < 2) return undefined;

  // A description that wraps just before a flag looks like a definition, so the fuller entry wins.
  const options = new Map(
    defined.toSorted((a, b) => weight(a) - weight(b)).flatMap((option) => option.names.map((name) => [name, option])),
  );
  const flags = new Set([...options.keys(), ...flagsIn(usage.join("\n"))]);
  return { text, options, flags, named: new Set([...flags, ...flagsIn(text)]), subcommands };
}

export function findSubcommand(screen: HelpScreen, word: string): Subcommand | undefined {
  return screen.subcommands.find(({ name, aliases }) => name === word || aliases.includes(word));
}

/** Its long flags take one dash, as in Go's `flag`, so `-abc` is not a bundle. */
export function hasSingleDashWords(screen: HelpScreen): boolean {
  return [...screen.options.keys()].some((name) => /^-[a-z][a-z-]{2,}$/.test(name));
}

/** It takes another program's command line, or says that it hands arguments on. */
export function passesArgumentsOn(screen: HelpScreen): boolean {
  return /\b(?:passed|forwarded|handed) (?:on |through |along |directly )?to\b|pass-?through/i.test(screen.text) ||
    (screen.subcommands.length === 0 &&
      /\b(?:command|cmd|program|script|args)\b|[^\]\s] \.\.\.$|\] \.\.\.$/im.test(usageIn(screen.text)));
}

/** Its usage takes a command, and it lists none of its own, as with `sudo` and `watch`. */
export function runsOtherPrograms({ subcommands, text }: HelpScreen): boolean {
  return subcommands.length === 0 &&
    /\b(?:command|cmd|program)\b/i.test(usageIn(text));
}

function usageIn(text: string): string {
  return usageLines(text.split("\n").map(unframed)).join("\n");
}

/** Turns the panels that Rich draws into titles and indented lines. */
export function unframed(line: string): string {
  const title = /^\s*[╭┌+][─-] (.{1,60}?) [─-]/.exec(line)?.[1];
  return title ? `${title}:` : line.replace(/[\u2500-\u257f]/g, " ").replace(/^\t/, "    ").trimEnd();
}

function weight(option: Option): number {
  return option.names.length + (option.takes === "nothing" ? 0 : 1);
}

function usageLines(lines: readonly string[]): readonly string[] {
  const start = lines.findIndex((line) => /^\s{0,8}(?:usage|synopsis)\b/i.test(line));
  if (start < 0) return [];
  // A blank line may stand between a bare title and the first form.
  const first = /^\s*\w+:?$/.test(lines[start]) && lines[start + 1] === "" ? start + 2 : start;
  const end = lines.findIndex((line, at) => at > first && (line === "" || /^\S|^\s+--?\w/.test(line)));
  return lines.slice(start, end < 0 ? undefined : end);
}
