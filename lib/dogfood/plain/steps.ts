/** Journeys written as plain sentences, which need no model. */
import { Problem } from "../../problem.ts";

export interface Step {
  readonly verb:
    | "open"
    | "click"
    | "fill"
    | "choose"
    | "press"
    | "accept"
    | "dismiss"
    | "see"
    | "not see"
    | "expect errors";
  /** An address, a key, a text, or an element's accessible name. */
  readonly target: string;
  readonly value?: string;
  readonly role?: string;
  /** Which of several elements with that name, from 1. */
  readonly nth?: number;
  /** Within the text that it was read from, from 1. */
  readonly line: number;
}

export const ROLE = "button|link|checkbox|radio|tab|field";
const SAID = String.raw`["“](?<target>\s*\S.*?)["”]`;
const VALUE = String.raw`["“](?<value>.*)["”]`;
const NAME = String.raw`(?:the )?(?:(?<nth>[1-9]\d*)(?:st|nd|rd|th) )?${SAID}(?: (?<role>${ROLE}))?`;
const FORMS: readonly (readonly [Step["verb"], form: string, pattern: string])[] = [
  ["open", "Open ADDRESS", String.raw`open ["“]?(?<target>[^\s"”]+)["”]?`],
  ["click", 'Click "NAME"', `click ${NAME}`],
  ["fill", 'Fill "NAME" with "TEXT"', `fill ${NAME} with ${VALUE}`],
  ["choose", 'Choose "OPTION" in "NAME"', `choose ${VALUE} (?:in|from) ${NAME}`],
  ["press", "Press KEY", String.raw`press (?<target>\w[\w+]*)`],
  ["accept", "Accept the dialog", "accept the dialog"],
  ["dismiss", "Dismiss the dialog", "dismiss the dialog"],
  ["see", 'See "TEXT"', `see ${SAID}`],
  ["not see", 'Do not see "TEXT"', `(?:do not|don't) see ${SAID}`],
  ["expect errors", "Expect errors", "expect errors"],
];
const ITEM = /^\s*(?:[-*]|\d+[.)])\s+(.*?)\.?\s*$/;

function stepIn(text: string, line: number): Step | undefined {
  const sentence = text.match(ITEM)?.[1] ?? "";
  for (const [verb, , pattern] of FORMS) {
    const parts = sentence.match(new RegExp(`^${pattern}$`, "i"));
    if (!parts) continue;
    const { target = "", value, role, nth } = parts.groups ?? {};
    // Two steps on one line would otherwise read as one long name, which `Do not see` would never see.
    if (/["”],? (?:and|or|then) [^"“]*["“]/.test(target)) return;
    if (verb === "open" && !/^https?:$/.test(URL.parse(target, "http://app")?.protocol ?? "")) return;
    return { verb, target, value, role: role?.toLowerCase(), nth: nth ? Number(nth) : undefined, line };
  }
}

function sentencesOf(text: string): { text: string; line: number }[] {
  return text.replace(/^ *<!--[^]*?-->/gm, (comment) => comment.replace(/.+/g, "")).split(/\r?\n/)
    .map((text, index) => ({ text, line: index + 1 })).filter(({ text }) => !/^\s*(?:$|#)/.test(text));
}

/** A check before any page is open would pass on the blank one. */
function lackOf(steps: readonly Step[]): string | undefined {
  if (!steps.some(isCheck)) return 'the journey checks nothing; add a step such as See "Welcome"';
  if (steps.find(({ verb }) => verb !== "expect errors")!.verb !== "open") return "start with a step such as Open /";
}

export function isPlain(text: string): boolean {
  const steps = sentencesOf(text).map(({ text, line }) => stepIn(text, line));
  return steps.every((step) => step !== undefined) && !lackOf(steps);
}

/** A free-form journey may hold this one step too. */
export function expectsErrors(text: string): boolean {
  return sentencesOf(text).some(({ text, line }) => stepIn(text, line)?.verb === "expect errors");
}

/** `placeOf` names a line for an error. */
export function readSteps(text: string, placeOf: (line: number) => string): Step[] {
  const steps = sentencesOf(text).map(({ text, line }) => {
    const step = stepIn(text, line);
    if (step) return step;
    const forms = FORMS.map(([, form]) => form).join("; ");
    throw new Problem(
      "bad-config",
      `${placeOf(line)}: this is not a plain step. Write a list whose items are: ${forms}`,
    );
  });
  const lack = lackOf(steps);
  if (lack) throw new Problem("bad-config", `${placeOf(1)}: ${lack}`);
  return steps;
}

export function isCheck({ verb }: Omit<Step, "line">): boolean {
  return verb === "see" || verb === "not see";
}

export function sentenceOf({ verb, target, value, role, nth }: Omit<Step, "line">): string {
  const ending = nth && (Math.floor(nth / 10) % 10 !== 1 && ["th", "st", "nd", "rd"][nth % 10] || "th");
  const name = `${nth ? `the ${nth}${ending} ` : ""}"${target}"${role ? ` ${role}` : ""}`;
  const text = `"${value ?? target}"`;
  const parts: Record<string, string> = { ADDRESS: target, KEY: target, '"NAME"': name };
  return FORMS.find(([one]) => one === verb)![1].replace(/"?[A-Z]{3,}"?/g, (part) => parts[part] ?? text);
}
