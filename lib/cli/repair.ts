import { relative } from "node:path";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { messageOf } from "../../runtimes/failure.ts";
import { provenRepairs, type Repair, repairsFor, writeRepairs } from "../fix/fix.ts";
import type { CheckOptions } from "../machine/options.ts";
import { applyEdits } from "../fix/edit.ts";
import type { Report } from "../judge/result.ts";
import type { RepositoryPlan } from "../plan/plan.ts";
import { count } from "../report/text.ts";
import type { Arguments } from "./flags/flag.ts";
import { say, write } from "./output.ts";
import { showProgress } from "./progress.ts";
import { DIFF, FIX } from "./flags/repair.ts";

export interface Repairing {
  readonly args: Arguments;
  readonly plans: readonly RepositoryPlan[];
  readonly options: CheckOptions;
  readonly signal: AbortSignal;
}

/** Carries out `--fix` and `--diff`, and returns the report with what was written marked. */
export async function repair(report: Report, repairing: Repairing): Promise<Report> {
  const { args, plans } = repairing;
  try {
    const repairs = args.get(FIX)
      ? await certainRepairs(report, repairing)
      : await repairsFor(report, plans, () => true);
    if (!args.get(DIFF)) return await writeRepairs(report, repairs);
    const patch = repairs.map((each) => patchOf(each, plans.length > 1)).join("");
    // A patch must keep the document's bytes, but a terminal would obey some of them.
    await write(Deno.stdout, Deno.stdout.isTerminal() ? patch.replace(/[^\P{Cc}\n\t]/gu, "") : patch);
    const guesses = repairs.flatMap(({ edits }) => edits).filter(({ finding }) => finding.fix!.guess).length;
    if (guesses > 0) {
      await say(`the patch holds ${count(guesses, "repair")} that kibble only guesses at; read it before you apply it`);
    }
    return report;
  } catch (error) {
    return { ...report, warnings: [...report.warnings, messageOf(error)] };
  }
}

async function certainRepairs(report: Report, { args, plans, options, signal }: Repairing): Promise<Repair[]> {
  const rewritesOutput = args.get(FIX) === "output";
  const candidates = await repairsFor(report, plans, ({ fix }) => !fix!.guess && (rewritesOutput || !fix!.output));
  const display = showProgress({ verbose: false, signal });
  const proven = await provenRepairs(candidates, options, { progress: display.progress, signal }).finally(() =>
    display.close()
  );
  const kept = new Set(proven.flatMap(({ edits }) => edits.map((edit) => edit.finding)));
  for (const finding of report.checks.flatMap((check) => check.findings)) {
    const { fix, doc, line } = finding;
    if (!fix || kept.has(finding)) continue;
    const why = fix.guess
      ? "the repair is a guess"
      : fix.output && !rewritesOutput
      ? "shown output is rewritten only by --fix=output"
      : candidates.some(({ edits }) => edits.some((edit) => edit.finding === finding))
      ? "with the repair it did not pass on a build of the working tree"
      : "the repair cannot be written safely into this markup";
    await say(`${doc}:${line} is left as it is: ${why}`);
  }
  return proven;
}

/** With several repositories, paths start from the current folder. */
function patchOf({ plan, doc, text, edits }: Repair, amongSeveral: boolean): string {
  const path = amongSeveral ? relative(Deno.cwd(), `${plan.repository.root}/${doc}`).replaceAll("\\", "/") : doc;
  const options = { context: 3, headerOptions: FILE_HEADERS_ONLY };
  const body = createTwoFilesPatch(
    `a/${path}`,
    `b/${path}`,
    text,
    applyEdits(text, edits),
    undefined,
    undefined,
    options,
  );
  return `diff --git a/${path} b/${path}\n${body}`;
}
