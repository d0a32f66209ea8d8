import { isUsageWord } from "../../plan/placeholders.ts";
import { escapeRegExp, isCommandWord } from "../../shell/flag_words.ts";

/** A subcommand that a help screen advertises. */
export interface Subcommand {
  readonly name: string;
  readonly aliases: readonly string[];
  /** The index of the line that lists it. */
  readonly row: number;
  readonly text: string;
}

interface Row {
  readonly index: number;
  readonly indent: number;
  readonly text: string;
}

/** `command` is the program and the subcommands that the screen belongs to. */
export function readSubcommands(lines: readonly string[], command: readonly string[]): Subcommand[] {
  const rows = lines.map((line, index) => ({ index, indent: line.search(/\S/), text: line.trim().slice(0, 400) }));
  const listed = sections(rows).flatMap(({ title, body }) => {
    if (listsCommands(title)) return entries(body, command);
    return /^positional arguments/i.test(title) ? subparsers(rows, body) : [];
  });
  const found = listed.length > 0 ? listed : fromUsageLines(rows, command);
  return [...Map.groupBy(found, ({ name }) => name).values()].map(([first]) => first);
}

function listsCommands(title: string): boolean {
  return /\b(?:sub-?)?commands\b|^(?:sub-?)?command:$|^actions:?$/i.test(title) &&
    !/\b(?:examples?|options|flags|topics|keys?|keyboard|interactive|repl|usage)\b/i.test(title);
}

/** A title is followed by lines that are indented further. */
function sections(rows: readonly Row[]): { title: string; body: Row[] }[] {
  const found: { title: string; indent: number; body: Row[] }[] = [];
  for (const row of rows.filter(({ text }) => text !== "")) {
    const open = found.at(-1);
    const inside = open !== undefined && row.indent > open.indent;
    const titled = row.text.length < 70 && /^[^.]*:$|^[A-Z][A-Z -]+$|^(?:[A-Z]\w+ ){0,3}Commands$/.test(row.text);
    if (inside && (listsCommands(open.title) || !titled || !listsCommands(row.text))) open.body.push(row);
    else found.push({ title: titled ? row.text : "", indent: titled ? row.indent : Infinity, body: [] });
  }
  return found;
}

function entries(body: readonly Row[], command: readonly string[]): Subcommand[] {
  const prefix = new RegExp(`^(?:\\$ )?(?:\\S*/)?${command.map(escapeRegExp).join(" ")}(?: |$)`);
  const found: Subcommand[] = [];
  let indent = Infinity;
  for (const row of body) {
    if (/^\S+(?: \S+){0,3}:$/.test(row.text) && !isCommandWord(row.text.slice(0, -1))) indent = Infinity;
    // What is indented further continues a description.
    if (row.indent > indent) continue;
    const entry = readEntry({ ...row, text: row.text.replace(prefix, "") });
    if (entry.length > 0) indent = row.indent;
    found.push(...entry);
  }
  return found;
}

/** Reads `list, ls   Print the shelf`, `list|ls [options] <x>  ...`, `list (ls)  ...` and `list - ...`. */
function readEntry({ text, index }: Row): Subcommand[] {
  const [head, ...description] = text.replace(/^[*-] /, "").split(/\s{2,}|\t|: | [-–—#] |:$/);
  const [first = "", ...rest] = head.split(/(?<![,|]) (?![(|])/);
  const names = first.replace(/\*$/, "").split(/[\s,|()]+/).filter((name) => name !== "" && !name.startsWith("-"));
  if (first.startsWith("-") || names.length === 0 || !names.every(isCommandWord)) return [];
  // Lower-case words with no description after them are a sentence, not a command and its arguments.
  if (description.length === 0 && rest.filter((word) => /^[a-z]/.test(word)).length > 1) return [];
  if (description.length === 0 && rest.length === 0 && names.length > 2) {
    return names.map((name) => ({ name, aliases: [], row: index, text: "" }));
  }
  const trailing = /\[alias(?:es)?: ([^\]]*)\]/.exec(text)?.[1].split(/,\s*/) ?? [];
  const name = names.find((name) => name.length > 2) ?? names[0];
  return [{ name, aliases: [...names.filter((other) => other !== name), ...trailing], row: index, text }];
}

/** argparse lists subcommands under a positional argument, and ends its usage with `...`. */
function subparsers(rows: readonly Row[], body: readonly Row[]): Subcommand[] {
  const usage = rows.slice(0, rows.findIndex(({ text }, at) => at > 0 && text === "")).map(({ text }) => text).join(
    " ",
  );
  const holder = body.findLast(({ text, indent }) =>
    indent === body[0].indent && usage.endsWith(`${text.split(/\s{2,}/)[0]} ...`)
  );
  if (!holder) return [];
  const described = body.filter(({ index, indent }) => index > holder.index && indent === holder.indent + 2)
    .flatMap(readEntry);
  const known = new Set(described.flatMap(({ name, aliases }) => [name, ...aliases]));
  const bare = (/^\{(.*?)\}/.exec(holder.text)?.[1].split(",") ?? []).filter((name) => !known.has(name));
  return [
    ...described,
    ...bare.filter(isCommandWord).map((name) => ({ name, aliases: [], row: holder.index, text: "" })),
  ];
}

/** With no list of commands, a usage section of several lines gives one on each, and argparse's gives `{a,b} ...`. */
function fromUsageLines(rows: readonly Row[], command: readonly string[]): Subcommand[] {
  const start = rows.findIndex(({ text }) => /^usage\b/i.test(text));
  if (start < 0) return [];
  const end = rows.findIndex(({ text }, at) => at > start + 1 && (text === "" || text.endsWith(":")));
  const usage = rows.slice(start, end < 0 ? undefined : end);
  const entry = (name: string, row: number): Subcommand => ({ name, aliases: [], row, text: "" });

  const choices = /\{([\w,-]{1,2000})\} \.\.\.$/.exec(usage.map(({ text }) => text).join(" ").trim());
  if (choices) return choices[1].split(",").filter(isCommandWord).map((name) => entry(name, start));

  const form = new RegExp(
    `^(?:usage: *|or: *)?(?:\\S*/)?${command.map(escapeRegExp).join(" ")} (\\S+)(?= [-<[(A-Z]|  |$)`,
    "i",
  );
  const found = usage.flatMap(({ text, index }) => {
    const name = form.exec(text)?.[1] ?? "";
    return isCommandWord(name) && !isUsageWord(name) ? [entry(name, index)] : [];
  });
  return new Set(found.map(({ name }) => name)).size > 1 ? found : [];
}
