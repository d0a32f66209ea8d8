/** A page as the browsers' snapshots give it: a line for each element, with its role, accessible name and reference. */
import type { Step } from "./steps.ts";

export interface Element {
  readonly role: string;
  readonly name: string;
  readonly ref: string;
}

const ROLES: Partial<Record<Step["verb"], RegExp>> = {
  click: /^(?:button|link|checkbox|radio|tab|menuitem|switch|option)$/,
  fill: /^(?:textbox|searchbox|spinbutton|combobox)$/,
  choose: /^(?:combobox|listbox)$/,
};

export function elementsIn(snapshot: string): Element[] {
  return [...snapshot.matchAll(/^\s*- '?(\w+) "((?:\\.|[^"\\])*)".*?\bref=(\w+)/gm)]
    .map(([, role, name, ref]) => ({ role, name: name.replace(/\\(.)/g, "$1"), ref }));
}

/** By its whole name if one has it, and else by a part of the name that only one has. Case does not count. */
export function elementFor({ verb, target, role }: Step, snapshot: string): Element | undefined {
  const candidates = elementsIn(snapshot).filter((one) =>
    role && role !== "field" ? one.role === role : ROLES[verb]?.test(one.role)
  );
  const partly = candidates.filter(({ name }) => name.toLowerCase().includes(target.toLowerCase()));
  return partly.find(({ name }) => name.length === target.length) ?? (partly.length === 1 ? partly[0] : undefined);
}

/** Only what a user reads counts, not roles, references or addresses. */
export function shows(snapshot: string, text: string): boolean {
  const rows = snapshot.split("\n").filter((row) =>
    /^\s*- /.test(row) && !/^\s*- (?:\/\w+:|Page (?:URL|Title):|Console:)/.test(row)
  );
  const words = rows.map((row) => row.replace(/^\s*- '?\w+:?| ?\[[\w=-]+\]'?:?/g, "")).join(" ");
  const even = (some: string) => some.replace(/["\\]/g, "").replace(/\s+/g, " ").toLowerCase();
  return even(words).includes(even(text));
}
