/** A page as the browsers' snapshots give it: a line for each element, with its role, accessible name and reference. */
import type { Step } from "./steps.ts";

export interface Element {
  readonly role: string;
  readonly name: string;
  readonly ref: string;
}

interface Row extends Element {
  readonly depth: number;
  readonly text: string;
}

const FIELD = /^(?:textbox|searchbox|spinbutton|combobox)$/;
const ROLES: Partial<Record<Step["verb"], RegExp>> = {
  click: /^(?:button|link|checkbox|radio|tab|menuitem\w*|treeitem|switch|option)$/,
  fill: FIELD,
  choose: /^(?:combobox|listbox)$/,
};
/** `- button "Save" [ref=e1]: text`, from Playwright and agent-browser. */
const ARIA_ROW = /^( *)- (\w+)(?: ("(?:\\.|[^"\\])*"))?((?:[^:[]|\[[^\]]*\])*)(?:: ?(.*))?$/;
/** `[0-1] button: Save`, from Stagehand. */
const STAGEHAND_ROW = /^( *)\[([\w-]+)\] (?:scrollable, )?(\w+)(?:: (.*?))?(?: \[(?:selected|checked)\])*$/;

function rowIn(line: string): Row[] {
  const listed = line.match(STAGEHAND_ROW);
  if (listed) {
    const [, indent, ref, role, name = ""] = listed;
    if (role === "RootWebArea") return [];
    return [{ depth: indent.length, role: role === "select" ? "combobox" : role, name, ref, text: "" }];
  }
  // YAML puts single quotes around a key that holds a colon.
  const bare = line.replace(/^( *- )'((?:[^']|'')*)'/, (_, dash, key) => dash + key.replaceAll("''", "'"));
  const [, indent, role, name = "", marks, text = ""] = bare.match(ARIA_ROW) ?? [];
  if (!role) return [];
  const ref = marks.match(/\bref=(\w+)/)?.[1] ?? "";
  return [{ depth: indent.length, role, name: unquoted(name), ref, text: unquoted(text) }];
}

function unquoted(text: string): string {
  return text.match(/^"(.*)"$/)?.[1].replace(/\\(.)/g, (_, next) => /[nrt]/.test(next) ? " " : next) ?? text;
}

function rowsIn(snapshot: string): Row[] {
  // Playwright lists the address, tabs and events too, under other headings.
  const tree = snapshot.split(/^(?=### )/m).filter((part) => !/^### (?!Snapshot)/.test(part));
  return tree.join("").split("\n").flatMap(rowIn);
}

/** What was typed into a field is left out, or a form that failed to save would pass for its result. */
function wordsOf(rows: readonly Row[]): string {
  let fieldDepth = Infinity;
  return rows.flatMap(({ depth, role, name, text }) => {
    if (depth > fieldDepth) return [];
    fieldDepth = FIELD.test(role) ? depth : Infinity;
    return FIELD.test(role) ? [name] : [name, text];
  }).filter(Boolean).join(" ");
}

/** Playwright leaves out a name that the element's content repeats, such as that of a link around a heading. */
export function elementsIn(snapshot: string): Element[] {
  return rowsIn(snapshot).flatMap(({ depth, role, name, ref }, index, rows) => {
    if (!ref) return [];
    if (name || !ROLES.click!.test(role)) return { role, name, ref };
    let end = index + 1;
    while (rows[end]?.depth > depth) end++;
    return { role, name: wordsOf(rows.slice(index, end)), ref };
  });
}

/** Those with the whole name. If there is none, and `isExact` is not set, those whose name holds it. */
export function elementsFor({ verb, target, role }: Omit<Step, "line">, snapshot: string, isExact: boolean): Element[] {
  const wanted = evened(target);
  const partly = elementsIn(snapshot).filter((one) =>
    (role && role !== "field" ? one.role === role : (role ? FIELD : ROLES[verb])?.test(one.role)) &&
    evened(one.name).includes(wanted)
  );
  const wholly = partly.filter(({ name }) => evened(name) === wanted);
  return isExact || wholly.length > 0 ? wholly : partly;
}

/** Only what a user reads counts, not roles, references or addresses. */
export function shows(snapshot: string, text: string): boolean {
  return evened(wordsOf(rowsIn(snapshot))).includes(evened(text));
}

/** A snapshot splits a sentence at each inline element, so the spaces around punctuation are not the page's. */
function evened(text: string): string {
  return text.replace(/\s+/g, " ").replace(/ ?([\p{P}\p{S}]) ?/gu, "$1").trim().toLowerCase();
}
