/** A fragment need not be a whole program, but it is cut between lines. That leaves no bracket or quote wrong within it. */
import type { Language, SyntaxSlip } from "../ecosystems/language.ts";
import { slipByRepair } from "../ecosystems/syntax_slips.ts";
import { isElided } from "../judge/snippets/excerpt.ts";
import { languageNamed } from "../plan/languages/mod.ts";
import { isCurrent, type ReferenceCheck, typedLines } from "./reference.ts";

const OPENERS = "([{", CLOSERS = ")]}";

export const syntaxReferences: ReferenceCheck = async ({ steps }) => {
  const findings = [];
  for (const { block, lines: [line] } of steps) {
    const language = languageNamed(block.language);
    if (!language || !line?.language || line.skip && !/^(?:fragment|development)$/.test(line.skip.reason)) continue;
    if (!isCurrent(block)) continue;
    // Data alone is mostly a result, which nobody runs.
    if (/^\s*[{[]/.test(line.run) && language.literals) continue;
    const typed = typedLines(block), grammar = await language.grammar?.();
    const slip = unmatchedIn(typed, language) ?? (grammar && slipByRepair(typed.join("\n"), grammar));
    if (!slip) continue;
    const cmd = block.lines[slip.row];
    findings.push(
      {
        status: "DRIFT",
        doc: block.doc,
        line: block.line + slip.row,
        reason: "syntax",
        detail: `it does not parse: ${slip.what}`,
        cmd,
        ...slip.mended && { fix: { find: typed[slip.row].trim(), replace: slip.mended.trim(), guess: true } },
      } as const,
    );
  }
  return findings;
};

export function unmatchedIn(
  lines: readonly string[],
  { literals }: Pick<Language, "literals">,
): SyntaxSlip | undefined {
  if (!literals) return undefined;
  // Each branch of a preprocessor may open the same bracket, and a string may hold code with strings of its own.
  if (lines.some((text) => /^\s*#(?:else|elif|region)|\$\{[^}]*"/.test(text))) return undefined;
  const bare = lines.join("\n").replace(
    literals,
    (text) => (/^["'`\d]/.test(text) ? "0" : "") + text.replace(/.+/g, ""),
  )
    .split("\n");
  // Prose, output and templates are often shown amid the code.
  if (bare.some((text) => /[`$\\]|[A-Za-z]{2}'[a-z]|(?:\b[a-z]+ ){5}|\{[{%]/.test(text) && !text.includes('"'))) return;
  const isExcused = (from: number, to: number) => isElided(lines.slice(Math.max(0, from - 1), to + 2).join("\n"));
  const open: { bracket: string; row: number }[] = [];
  for (const [row, text] of bare.entries()) {
    if (text.includes('"')) {
      const isAlone = bare.filter((other) => other.includes('"')).length === 1 && /[(=,]/.test(text);
      return isAlone && !isExcused(row, row) ? { row, what: "a string is never closed" } : undefined;
    }
    for (const { 0: bracket, index } of text.matchAll(/[()[\]{}]/g)) {
      if (OPENERS.includes(bracket)) {
        open.push({ bracket, row });
        continue;
      }
      const last = open.pop();
      if (last?.bracket === OPENERS[CLOSERS.indexOf(bracket)]) continue;
      // An excerpt may end what began above it.
      if (!last && (bracket === "}" || /^[\s)\]}]*$/.test(text.slice(0, index)))) continue;
      if (isExcused(last?.row ?? 0, row)) return undefined;
      return {
        row,
        what: last ? `${bracket} stands where a ${last.bracket} is still open` : `${bracket} closes nothing`,
      };
    }
  }
  const last = open.findLast(({ bracket }) => bracket !== "{");
  const end = bare.join("\n").trimEnd();
  return last && last === open.at(-1) && /[);\]]$/.test(end) && !isExcused(last.row, lines.length)
    ? { row: last.row, what: `a ${last.bracket} is never closed` }
    : undefined;
}
