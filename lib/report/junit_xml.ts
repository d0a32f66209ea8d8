import { markupText, oneLine } from "./text.ts";

export interface JunitCase {
  readonly name: string;
  readonly doc?: string;
  readonly seconds?: number;
  readonly output?: string;
  readonly outcome?: {
    readonly tag: "failure" | "error" | "skipped";
    readonly message: string;
    readonly text?: string;
  };
}

export interface Suite {
  readonly name: string;
  readonly seconds: number;
  readonly cases: readonly JunitCase[];
}

export function junitXml(suites: readonly Suite[]): string {
  const unique = uniqueNames();
  return [
    `<?xml version="1.0" encoding="UTF-8"?>`,
    `<testsuites${
      attributes({ name: "kibble", ...totals(suites.flatMap(({ cases }) => cases)), skipped: undefined })
    }>`,
    ...suites.flatMap(({ name, seconds, cases }) => [
      `  <testsuite${attributes({ name, ...totals(cases), time: seconds.toFixed(3) })}>`,
      ...cases.map((each) => testcase(name, { ...each, name: unique(name, each.name) })),
      "  </testsuite>",
    ]),
    "</testsuites>\n",
  ].join("\n");
}

function testcase(classname: string, { name, doc, seconds = 0, output, outcome }: JunitCase): string {
  const children = [
    outcome && element(outcome.tag, { message: outcome.message }, outcome.text ?? outcome.message),
    output && element("system-out", {}, output),
  ].filter(Boolean).map((child) => `\n      ${child}`).join("");
  const own = attributes({ classname, name, file: doc || undefined, time: seconds.toFixed(3) });
  return `    <testcase${own}>${children && `${children}\n    `}</testcase>`;
}

/** GitLab keeps only the first of two cases whose names differ in punctuation alone. */
function uniqueNames(): (suite: string, name: string) => string {
  const seen = new Map<string, number>();
  return (suite, name) => {
    const key = `${suite} ${name}`.toLowerCase().replace(/[^a-z\d]+/g, "-");
    const times = (seen.get(key) ?? 0) + 1;
    seen.set(key, times);
    return times === 1 ? name : `${name} (${times})`;
  };
}

function totals(cases: readonly JunitCase[]): Record<string, number> {
  const tagged = (tag: string) => cases.filter(({ outcome }) => outcome?.tag === tag).length;
  return { tests: cases.length, failures: tagged("failure"), errors: tagged("error"), skipped: tagged("skipped") };
}

function element(tag: string, own: Record<string, string>, text: string): string {
  return `<${tag}${attributes(own)}>${markupText(text)}</${tag}>`;
}

function attributes(values: Record<string, string | number | undefined>): string {
  return Object.entries(values).filter(([, value]) => value !== undefined)
    .map(([name, value]) => ` ${name}="${markupText(oneLine(`${value}`))}"`).join("");
}
