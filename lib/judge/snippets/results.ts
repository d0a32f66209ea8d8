import { surroundings } from "../../plan/prose.ts";
import type { Verdict } from "../case.ts";
import { missingLines } from "../output/match.ts";
import { judgeOutput, notCompared } from "../output/shown.ts";
import type { Mismatch } from "./report.ts";
import type { SnippetCase } from "./snippet_case.ts";

/** Two runs may agree by chance, or differ only from one day or machine to the next. */
const VARIES =
  /random|\brand\b|shuffle|\bchoice\b|uuid|\b(?:now|today|utcnow|time|hash|id|getcwd|cwd|home(?:dir)?|listdir|cpu_count)\(|new Date\(\)|Time\.(?:now|new)|Date\.today|version|platform|hostname|environ|process\.env/i;
const MAY_VARY = /\b(?:something like|similar to|(?:may|might|will|can) (?:vary|differ)|random\w*|(?:on|in|is) my)\b/i;

/** Run as it stands, such a snippet does twice what the reader would do once. */
const ALTERNATIVES = /^\s*(?:#|\/\/) ?(?:or|alternatively|equivalent(?:ly| to)?|(?:is the )?same as)\b/im;

/** Compares what a snippet gave with the results that the document shows. Undefined when they agree. */
export function judgeResults(found: SnippetCase): Verdict | undefined {
  const { report, line, evidence } = found;
  const mismatches =
    report.mismatches?.filter(({ shown, actual }) =>
      line.exactOutput || missingLines(shown.split("\n"), actual).length > 0
    ) ?? [];
  const mismatch = mismatches.find((one) => !isOtherDate(one)) ?? mismatches.at(0);
  // Where nothing was printed, the block shows a value and not output.
  const printed = evidence.output.trim() !== "" || line.exactOutput;
  const verdict = mismatch ? stale(mismatch, found) : printed ? judgeOutput(found) : undefined;
  if (!verdict || verdict.reason !== "stale-output" || line.exactOutput) return verdict;
  const why = whyItMayDiffer(found, mismatch);
  return why ? notCompared(`it depends on ${why}`) : verdict;
}

/** Dates that differ only in their digits: a parser takes the missing parts from today. */
function isOtherDate({ shown, actual }: Mismatch): boolean {
  const form = (text: string) => text.replace(/\d+/g, "0");
  return /\bdate(?:time)?\(|\b\d{4}-\d\d-\d\d/i.test(shown) && form(shown) === form(actual);
}

/** A library that colours text usually does so only where its output is a terminal. */
function lacksColour({ shown, actual }: Mismatch): boolean {
  const colour = /\\(?:e|x1b|u001b|033)\[[\d;]*m/i;
  return colour.test(shown) && !colour.test(actual);
}

function whyItMayDiffer(
  { line: { code }, block, doubt, fromProject }: SnippetCase,
  mismatch?: Mismatch,
): string | undefined {
  if (doubt) return doubt.on;
  if (!fromProject) return "code other than the project's";
  if (ALTERNATIVES.test(code)) return "which of its alternatives is taken";
  if (VARIES.test(code) || MAY_VARY.test(surroundings(block))) return "chance, the time or the machine";
  if (mismatch && isOtherDate(mismatch)) return "the day on which it runs";
  if (mismatch && / at 0x[\da-f]+>/.test(mismatch.actual) && /^<.*>$/.test(mismatch.shown.trim())) {
    return "how the interpreter shows an object";
  }
  if (mismatch && lacksColour(mismatch)) return "a terminal";
}

function stale({ line, shownLine, shown, actual }: Mismatch, found: SnippetCase): Verdict {
  const { block } = found;
  const marked = (mark: string, text: string) => text ? text.split("\n").map((row) => mark + row) : [];
  const written = block.lines.slice(shownLine - 1, shownLine - 1 + shown.split("\n").length).join("\n");
  const at = block.line + shownLine - 1;
  return {
    ...(found.line.exactOutput ? { status: "FAIL", proof: "self-contained" } : { status: "DRIFT" }),
    reason: "stale-output",
    detail: `the result shown on line ${at} is not what it gives today`,
    line: block.line + line - 1,
    diff: [...marked("-", shown), ...marked("+", actual)].join("\n"),
    ...(written.endsWith(shown) && actual !== "" && {
      fix: { find: written, replace: written.slice(0, -shown.length) + actual, line: at, output: true },
    }),
  };
}
