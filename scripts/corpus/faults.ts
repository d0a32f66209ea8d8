import { applyEdits, editsFor } from "../../lib/fix/edit.ts";
import { linesOf } from "../../lib/judge/outcome.ts";
import type { Finding, Report } from "../../lib/judge/result.ts";
import type { PlannedLine, RepositoryPlan } from "../../lib/plan/plan.ts";
import { callsProject } from "../../lib/plan/project.ts";
import { writtenPaths } from "../../lib/shell/operands.ts";

/** A fault to plant in a README. It is caught by a finding from `from` to `to`. */
export interface Fault {
  readonly kind: "flag" | "name" | "quote" | "output";
  readonly line: number;
  readonly find: string;
  readonly replace: string;
  readonly from: number;
  readonly to: number;
}

const LONG_FLAG = /(?<![\w-])--?(?!help|version)[a-z]{3}[a-z-]*/;

/**
 * Up to three faults, each on a line of its own: a flag; a subcommand, file or program name; the shown output or the
 * quoting. Each takes the middle one of its candidates, so that nobody picks the easy ones.
 */
export function chooseFaults(plan: RepositoryPlan, healthy: Report): Fault[] {
  const [{ document, steps }] = plan.documents;
  const binaries = new Set([...plan.binaries, ...healthy.checks.flatMap((check) => check.binaries ?? [])]);
  const results = healthy.checks.flatMap(linesOf).filter(({ doc }) => doc === document.path).map(({ result }) =>
    result
  );
  // What a stand-in made is never compared with shown output.
  const passed = new Set(
    results.filter(({ status, code, standIn }) => status === "PASS" && code === 0 && !standIn).map(({ line }) => line),
  );
  const alarmed = new Set(
    healthy.checks.flatMap((check) => check.findings).filter(({ doc }) => doc === document.path).map(({ line }) =>
      line
    ),
  );
  const all = steps.flatMap((step) => step.lines);
  const ownCalls = ({ command }: PlannedLine) => command.calls.filter((call) => callsProject(call, binaries));
  const lines = all.filter((line) =>
    ownCalls(line).length > 0 && line.skip?.reason !== "other-platform" && !alarmed.has(line.command.line)
  );
  const working = lines.filter(({ command }) => passed.has(command.line));
  const made = new Set([
    ...all.flatMap(({ command }) => writtenPaths(command)),
    ...steps.flatMap((step) => step.files.map((file) => file.path)),
  ]);
  const hasCommands = healthy.checks.some((check) => check.kind === "doc-coverage" && check.status !== "SKIP");
  const at = (
    { command }: PlannedLine,
    kind: Fault["kind"],
    line: number,
    find: string,
    replace = misspelt(find),
  ): Fault => (
    { kind, line, find, replace, from: command.line, to: Math.max(line, command.endLine) }
  );

  const flags = lines.flatMap((line) =>
    ownCalls(line).flatMap((call) => call.args).filter((arg) => /^--(?!help|version)[a-z]{3}/.test(arg.text))
      .map((arg) => at(line, "flag", arg.line, arg.text.split("=")[0]))
  );
  const citedFlags = document.passages.flatMap((passage) => passage.spans).flatMap(({ text, line }): Fault[] => {
    const find = text.startsWith("-") && text.match(LONG_FLAG)?.[0];
    return find ? [{ kind: "flag", line, find, replace: misspelt(find), from: line, to: line }] : [];
  });
  const names = lines.flatMap((line) =>
    ownCalls(line).flatMap(({ args }) =>
      args.filter(({ value }, index) =>
        index === 0 && hasCommands && /^[a-z]{3,}$/.test(value) ||
        working.includes(line) && (plan.repository.files.has(value) || made.has(value)) &&
          !writtenPaths(line.command).includes(value)
      ).map((arg) => at(line, "name", arg.line, ` ${arg.value}`, ` ${misspelt(arg.value)}`))
    )
  );
  const programs = lines.filter((line) => !line.skip).map((line) =>
    at(line, "name", ownCalls(line)[0].name!.line, ownCalls(line)[0].program)
  );
  const outputs = working.flatMap((line) => {
    const shown = line.command.shown ?? line.outputBlock;
    const find = shown?.lines[0].match(/\w+/)?.[0];
    return find ? [at(line, "output", shown!.line, find, `${find}9`)] : [];
  });
  const quotes = lines.filter((line) => !line.skip).flatMap((line) =>
    ownCalls(line).flatMap((call) => call.args).filter((arg) => /^(['"])[^\n]+\1$/.test(arg.text))
      .map((arg) => at(line, "quote", arg.line, arg.text, arg.text.slice(0, -1)))
  );

  const chosen: Fault[] = [];
  for (const preferences of [[outputs, quotes], [names, programs], [flags, citedFlags]]) {
    const free = preferences.map((faults) => faults.filter(({ from }) => chosen.every((other) => other.from !== from)))
      .find((faults) => faults.length > 0);
    if (free) chosen.push(free[free.length >> 1]);
  }
  return chosen;
}

/** Doubles the last letter but one of its first long word. */
function misspelt(word: string): string {
  return word.replace(/([A-Za-z]*)([A-Za-z])([A-Za-z])(?![^.]*\/)/, "$1$2$2$3");
}

export function plant(text: string, { line, find, replace }: Fault): string {
  return applyEdits(text, editsFor(text, [{ line, fix: { find, replace } } as Finding]));
}

export function isCaught({ from, to }: Fault, doc: string, report: Report): boolean {
  return report.checks.flatMap((check) => check.findings).some((finding) =>
    finding.doc === doc && from <= finding.line! && finding.line! <= to
  );
}
