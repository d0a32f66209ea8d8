import { resolve } from "node:path";
import { readDocument } from "../docs/read.ts";
import { applyEdits, type Edit, editsFor, lineAfter } from "./edit.ts";
import { covers, hasFindingAt, linesOf } from "../judge/outcome.ts";
import type { Finding, Report } from "../judge/result.ts";
import type { RepositoryPlan } from "../plan/plan.ts";
import { planRepository } from "../plan/repository.ts";
import type { Repository } from "../repo/repository.ts";
import { replaceFile } from "../repo/write.ts";
import type { Hooks } from "../machine/context.ts";
import type { CheckOptions } from "../machine/options.ts";
import { checkPlans } from "../check/run.ts";

/** The edits to one file. */
export interface Repair {
  readonly plan: RepositoryPlan;
  readonly doc: string;
  /** Its exact text, which the edits were made for. */
  readonly text: string;
  readonly edits: readonly Edit[];
}

/** The repairs that some of a report's findings carry. */
export async function repairsFor(
  report: Report,
  plans: readonly RepositoryPlan[],
  wanted: (finding: Finding) => boolean,
): Promise<Repair[]> {
  const repairs: Repair[] = [];
  for (const plan of plans) {
    const findings = report.checks.filter(({ root }) => root !== undefined && resolve(root) === plan.repository.root)
      .flatMap((check) => check.findings).filter((finding) => finding.fix && finding.doc && wanted(finding));
    for (const [doc, group] of Map.groupBy(findings, (finding) => finding.doc!)) {
      const text = await exactText(plan.repository, doc);
      const edits = editsFor(text, group);
      if (edits.length > 0) repairs.push({ plan, doc, text, edits });
    }
  }
  return repairs;
}

async function exactText(repository: Repository, doc: string): Promise<string> {
  let exact = "";
  await replaceFile(repository, doc, (text) => exact = text);
  return exact;
}

/** Keeps the edits whose lines pass when the repaired documents are checked against a build of the working tree. */
export async function provenRepairs(
  repairs: readonly Repair[],
  options: CheckOptions,
  hooks: Hooks,
): Promise<Repair[]> {
  const proven: Repair[] = [];
  for (const [plan, group] of Map.groupBy(repairs, (repair) => repair.plan)) {
    const rerun = await checkPlans([await replan(plan, group)], {
      ...options,
      source: "checkout",
      stopOnFirstFail: false,
    }, hooks);
    proven.push(
      ...group.map((repair) => ({ ...repair, edits: repair.edits.filter((edit) => holds(edit, repair, rerun)) })),
    );
  }
  return proven.filter((repair) => repair.edits.length > 0);
}

async function replan(plan: RepositoryPlan, repairs: readonly Repair[]): Promise<RepositoryPlan> {
  const texts = new Map(repairs.map(({ doc, text, edits }) => [doc, applyEdits(text, edits).replace(/^\uFEFF/, "")]));
  const read = (path: string) => texts.get(path) ?? plan.repository.read(path);
  const choices = await Promise.all(plan.documents.map(async ({ document }) => {
    const selected = texts.has(document.path) || document.blocks.some((block) => texts.has(block.doc));
    return { selected, document: selected ? await readDocument(document.path, read) : document };
  }));
  return planRepository({ ...plan.repository, read }, choices);
}

function holds({ finding }: Edit, { doc, edits }: Repair, rerun: Report): boolean {
  const line = lineAfter(finding.line!, edits);
  if (rerun.checks.some(({ status }) => status === "ERROR") || hasFindingAt(rerun.checks, doc, line)) return false;
  const onCheckout = rerun.checks.filter((check) =>
    check.source !== "published" || check.kind !== "example" && check.kind !== "flag-check"
  );
  const results = onCheckout.flatMap(linesOf).filter((placed) => placed.doc === doc && covers(placed.result, line));
  if (results.some(({ result }) => result.status === "PASS")) return true;
  // A flag on a line that cannot run is as proven as it can be once the help has it.
  return finding.status === "DRIFT" && !finding.fix!.output &&
    onCheckout.some((check) => check.kind === "flag-check" && check.status !== "SKIP");
}

/** Writes repairs, and returns the report with their findings marked. A file that has changed meanwhile is left alone. */
export async function writeRepairs(report: Report, repairs: readonly Repair[]): Promise<Report> {
  const applied = new Set<Finding>();
  for (const { plan, doc, text, edits } of repairs) {
    await replaceFile(plan.repository, doc, (current) => {
      if (current !== text) return current;
      edits.forEach((edit) => applied.add(edit.finding));
      return applyEdits(text, edits);
    });
  }
  const mark = (finding: Finding) =>
    applied.has(finding) ? { ...finding, fix: { ...finding.fix!, applied: true } } : finding;
  return { ...report, checks: report.checks.map((check) => ({ ...check, findings: check.findings.map(mark) })) };
}
