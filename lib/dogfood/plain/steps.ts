/** Journeys written as plain sentences, which need no model. */
import { Problem } from "../../problem.ts";

export interface Step {
  readonly verb: "open" | "click" | "fill" | "choose" | "press" | "see" | "not see" | "expect errors";
  /** An address, a key, a text, or an element's accessible name. */
  readonly target: string;
  readonly value?: string;
  readonly role?: string;
  /** Within the text that it was read from, from 1. */
  readonly line: number;
}

const TEXT = String.raw`["“](.*)["”]`;
const NAME = String.raw`(?:the )?["“]([^"”]*)["”](?: (button|link|checkbox|tab|field))?`;
const FORMS: readonly (readonly [string, string, (...parts: string[]) => Omit<Step, "line">])[] = [
  ["Open ADDRESS", String.raw`open (\S+?)`, (target) => ({ verb: "open", target })],
  ['Click "NAME"', `click ${NAME}`, (target, role) => ({ verb: "click", target, role })],
  ['Fill "NAME" with "TEXT"', `fill ${NAME} with ${TEXT}`, (target, _, value) => ({ verb: "fill", target, value })],
  [
    'Choose "OPTION" in "NAME"',
    `choose ${TEXT} (?:in|from) ${NAME}`,
    (value, target) => ({ verb: "choose", target, value }),
  ],
  ["Press KEY", String.raw`press (\w[\w+]*)`, (target) => ({ verb: "press", target })],
  ['See "TEXT"', `see ${TEXT}`, (target) => ({ verb: "see", target })],
  ['Do not see "TEXT"', `(?:do not|don't) see ${TEXT}`, (target) => ({ verb: "not see", target })],
  ["Expect errors", "expect errors", () => ({ verb: "expect errors", target: "" })],
];
const ITEM = /^\s*(?:[-*]|\d+[.)])\s+(.*?)\.?\s*$/;

function stepIn(text: string, line: number): Step | undefined {
  const sentence = text.match(ITEM)?.[1] ?? "";
  for (const [, pattern, make] of FORMS) {
    const parts = sentence.match(new RegExp(`^${pattern}$`, "i"));
    if (parts) return { ...make(...parts.slice(1)), line };
  }
}

function sentencesOf(text: string): { text: string; line: number }[] {
  return text.split(/\r?\n/).map((text, index) => ({ text, line: index + 1 })).filter(({ text }) =>
    !/^\s*(?:$|#|<!--)/.test(text)
  );
}

export function isPlain(text: string): boolean {
  return sentencesOf(text).every(({ text, line }) => stepIn(text, line));
}

/** `placeOf` names a line for an error. */
export function readSteps(text: string, placeOf: (line: number) => string): Step[] {
  const steps = sentencesOf(text).map(({ text, line }) => {
    const step = stepIn(text, line);
    if (step) return step;
    const forms = FORMS.map(([form]) => form).join("; ");
    throw new Problem(
      "bad-config",
      `${placeOf(line)}: this is not a plain step. Write a list whose items are: ${forms}`,
    );
  });
  if (steps.some(isCheck)) return steps;
  throw new Problem("bad-config", `${placeOf(1)}: the journey checks nothing; add a step such as See "Welcome"`);
}

export function isCheck({ verb }: Omit<Step, "line">): boolean {
  return verb === "see" || verb === "not see";
}

export function sentenceOf({ verb, target, value, role }: Omit<Step, "line">): string {
  return {
    "open": `Open ${target}`,
    "click": `Click "${target}"${role ? ` ${role}` : ""}`,
    "fill": `Fill "${target}" with "${value}"`,
    "choose": `Choose "${value}" in "${target}"`,
    "press": `Press ${target}`,
    "see": `See "${target}"`,
    "not see": `Do not see "${target}"`,
    "expect errors": "Expect errors",
  }[verb];
}
