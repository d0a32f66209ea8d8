import { nearest } from "../../repo/nearest.ts";
import { wholeWord } from "../../shell/flag_words.ts";
import { isFaulty, skipped, type Verdict } from "../case.ts";
import { networkTrouble } from "../diagnoses/network.ts";
import { gist } from "../gist.ts";
import { plain } from "../output/plain.ts";
import { judgeTimeout } from "../timeout.ts";
import { judgeError } from "./errors.ts";
import { isOutOfUse } from "./intent.ts";
import type { Raised } from "./report.ts";
import { judgeResults } from "./results.ts";
import type { SnippetCase } from "./snippet_case.ts";
import { importsProject } from "../../plan/languages/mod.ts";
import { isElided } from "./excerpt.ts";

/** How the runtimes begin a stack trace. */
const CRASH = /^panic: |panicked at |^Exception in thread |^Unhandled exception/m;

const FROM_PARSER = /\b(?:usage|required|expected|missing|arguments?|(?:sub)?command)\b|--help/i;

export function diagnoseSnippet(snippet: SnippetCase): Verdict {
  const ended = byItsEnd(snippet);
  const verdict = !isFaulty(ended) && latentFault(snippet, ended) || ended;
  if (isFaulty(verdict) && !snippet.line.forced && isOutOfUse(snippet.block)) {
    return skipped("fragment", "it does not work, but it is shown as old or wrong usage");
  }
  const { guessed = [], standard = [] } = snippet.report;
  const guesses = [
    ...guessed.map((name) => `${name} is imported from the project`),
    ...standard.map((name) => `${name} is imported from the standard library`),
  ];
  return { ...verdict, assumptions: [...guesses, ...verdict.assumptions ?? []] };
}

/** No data and no earlier snippet would mend it, so it counts however far the run got. */
function latentFault(
  { report: { latent, error }, block, setting, line }: SnippetCase,
  ended: Verdict,
): Verdict | undefined {
  // An error that the page shows on purpose is found here too.
  if (!latent || line.nonzeroOk || error && ended.status === "PASS") return undefined;
  const { kind, subject = "", message, offered = [] } = latent;
  const isOnPage = setting.document.document.blocks.some((other) =>
    other !== block && wholeWord(subject).test(other.lines.join("\n"))
  );
  if (kind === "name" && isOnPage) return undefined;
  const meant = kind === "name" ? offered[0] : subject && nearest(subject, offered);
  return {
    status: "DRIFT",
    reason: kind === "name" ? "unbound-name" : "unknown-reference",
    detail: meant ? `${message}; perhaps ${meant}` : message,
    line: block.line + (latent.line ?? 1) - 1,
    output: "",
    ...meant && { fix: { find: subject, replace: meant, guess: true } },
  };
}

/**
 * A snippet with imports of its own is meant to be whole, and so is a page that has so far imported all that it used.
 * An import that they lack is not supplied in silence.
 */
function missingImport({ report, line: { code, past }, language, setting, block }: SnippetCase): Verdict | undefined {
  const isWhole = importsProject(code, language, setting.plan.repository) ||
    past.isWhole && past.reachesProject(report.uses ?? []);
  if (!isWhole || isElided(code) || isOutOfUse(block)) return undefined;
  const lines = setting.document.document.blocks.flatMap(({ lines }) => lines);
  const binds = (name: string) =>
    lines.some((text) =>
      /\b(?:import|require|class|def|function)\b|^\s*\w+,?$/.test(text) && (text.includes(name) || text.includes("*"))
    );
  const name = report.guessed?.find((name) => !binds(name));
  const line = block.line + block.lines.findIndex((text) => name && text.includes(name));
  return name
    ? { status: "GAP", reason: "unbound-name", detail: `it uses ${name}, which the page never imports`, line }
    : undefined;
}

/** It printed `{name}` as it stands, though it has a variable of that name: the string lacks its `f` or its backticks. */
function unfilledString({ report, evidence, block, line }: SnippetCase): Verdict | undefined {
  const bound = new Set(report.bindings?.flatMap(({ names }) => names));
  const shown = line.outputBlock?.lines.join("\n") ?? "";
  for (const [index, text] of block.lines.entries()) {
    const [, hole, name] = text.match(/\b(?:print|log)\((?:"[^"]*|'[^']*)(\{(\w+)\})[^"']*["']\);?$/) ?? [];
    if (!hole) continue;
    const isShown = shown.includes(hole) ||
      block.lines.some((other) => other !== text && other.includes(hole) && !/["'`]/.test(other));
    if ((bound.has(name) || line.past.defined(name)) && evidence.output.includes(hole) && !isShown) {
      const detail = `it prints ${hole} as it stands, and not the value of ${name}`;
      return { status: "GAP", reason: "unfilled-string", detail, line: block.line + index };
    }
  }
}

function byItsEnd(snippet: SnippetCase): Verdict {
  const { report, language, line } = snippet;
  switch (report.end) {
    case "absent":
      return skipped("missing-tool", `the container has no ${language.toolchain} to run it`);
    case "serving":
      return { status: "PASS", detail: "it serves until it is stopped" };
    case "stopped":
      return language.endless.test(line.code)
        ? skipped("long-running", "it loops until it is stopped")
        : line.assumptions
        ? skipped("fragment", "it does not end without the rest of the program")
        : judgeTimeout(snippet);
    case "raised":
    case "unbuilt":
      if (report.hasHelp && lacksOnlyArguments(snippet)) {
        return { status: "PASS", assumptions: ["it wants the reader's arguments, so it was only asked for its help"] };
      }
      return asFarAsItGot(snippet, judgeError({ ...snippet, error: report.error ?? exitOf(snippet) }));
    case "done":
      return report.inert && !line.forced
        ? skipped("fragment", "it only shows data or definitions, and calls nothing")
        : missingImport(snippet) ?? judgeResults(snippet) ?? unfilledString(snippet) ?? { status: "PASS" };
  }
}

/** A program that has help may still have got past its parser, and failed at its work. */
function lacksOnlyArguments(snippet: SnippetCase): boolean {
  const { output } = snippet.evidence;
  return FROM_PARSER.test(output) && !CRASH.test(output) && !networkTrouble(snippet);
}

/** A list of examples may end with one that is for the reader to complete. The results shown before it still count. */
function asFarAsItGot(snippet: SnippetCase, verdict: Verdict): Verdict {
  const { report: { compared, error }, fromProject, doubt, block } = snippet;
  const isLeftToReader = verdict.reason === "fragment" || verdict.reason === "reader-input";
  if (!isLeftToReader || !compared || !fromProject || doubt || !error?.line) return verdict;
  const assumptions = [`the rest, from line ${block.line + error.line - 1}, is for the reader: ${verdict.detail}`];
  const line = { ...snippet.line, outputBlock: undefined };
  return judgeResults({ ...snippet, line }) ?? { status: "PASS", assumptions };
}

/** A compiled program, or an interpreter that died, leaves only its output. */
function exitOf({ evidence }: SnippetCase): Raised {
  const complaint = plain(evidence.stderr.trim() ? evidence.stderr : evidence.output);
  const panic = complaint.match(/panicked at .*\n(.*)/)?.[1];
  const line = complaint.match(/snippet\.(?:go|rs):(\d+)/)?.[1];
  return {
    kind: "other",
    type: `exited ${evidence.code}`,
    message: panic ?? gist(complaint) ?? "",
    line: line ? Number(line) : undefined,
  };
}
