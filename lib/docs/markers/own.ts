import { closestMatch } from "leven";
import type { Directives } from "../document.ts";
import { type Marker, timeoutOf } from "./marker.ts";

const SWITCHES = new Map<string, Directives>([
  ["run", { run: true }],
  ["nonzero-ok", { nonzeroOk: true }],
  ["background", { background: true }],
  ["exact-output", { exactOutput: true }],
  ["continue", { continue: true }],
  ["output", { output: true }],
  ["append", { edit: "append" }],
  ["patch", { edit: "patch" }],
]);
const REGIONS = new Map<string, Marker["region"]>([["skip-start", "start"], ["skip-end", "end"], [
  "skip-file",
  "file",
]]);
const NAMES = ["skip", ...SWITCHES.keys(), "file=PATH", "timeout=DURATION", ...REGIONS.keys()];
const WORD = /([^\s,=]+)(?:=(?:"([^"]*)"|'([^']*)'|([^\s,]*)))?/g;

/** Reads the words after `kibble:`. Whatever follows a skip, ` -- ` or an opening bracket is the author's reason. */
export function ownMarker(words: string, written: string): Marker {
  let directives: Directives = {};
  const warnings: string[] = [];
  const found = [...words.matchAll(WORD)];
  if (found.length === 0) warnings.push(`"kibble:" names no marker; use one of ${NAMES.join(", ")}`);
  for (const [word, rawName, ...values] of found) {
    const name = rawName.toLowerCase().replace(/[:;.]$/, "");
    const value = values.find((value) => value !== undefined);
    if (/^(?:--?$|[(#—])/.test(word)) break;
    if (REGIONS.has(name)) return { region: REGIONS.get(name), warnings };
    if (name === "skip") return { directives: { ...directives, skip: written }, warnings };
    const meaning = name === "file" && value
      ? { file: value }
      : name === "timeout"
      ? timeoutOf(value)
      : SWITCHES.get(name) ?? {};
    if (Object.keys(meaning).length === 0) {
      warnings.push(`unknown marker "kibble: ${word}"; did you mean "kibble: ${nearest(name)}"?`);
      break;
    }
    directives = { ...directives, ...meaning };
  }
  return { directives, warnings };
}

function nearest(name: string): string {
  const bare = NAMES.map((known) => known.split("=")[0]);
  return NAMES[bare.indexOf(closestMatch(name.slice(0, 40), bare)!)];
}
