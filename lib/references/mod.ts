import type { Block } from "../docs/document.ts";
import { covers, hasFindingAt, isInstall, linesOf } from "../judge/outcome.ts";
import { type Check, type Finding, worst } from "../judge/result.ts";
import type { RepositoryPlan } from "../plan/plan.ts";
import { count } from "../repo/count.ts";
import { codeReferences } from "./code.ts";
import { commandReferences } from "./commands.ts";
import { extraReferences } from "./extras.ts";
import { nameReferences } from "./names.ts";
import { packageReferences } from "./packages.ts";
import { pathReferences } from "./paths.ts";
import { prerequisiteReferences } from "./prerequisites.ts";
import type { ReferenceCheck } from "./reference.ts";
import { settingsReferences } from "./settings.ts";
import { syntaxReferences } from "./syntax.ts";

const CHECKS: readonly ReferenceCheck[] = [
  commandReferences,
  codeReferences,
  nameReferences,
  syntaxReferences,
  pathReferences,
  settingsReferences,
  extraReferences,
  packageReferences,
  prerequisiteReferences,
];

/**
 * A check for each page that names something which the repository does not have. `ran` are the checks that ran lines,
 * and `refused` the settings that the tool was seen to refuse.
 */
export async function checkReferences(
  plan: RepositoryPlan,
  ran: readonly Check[],
  refused: readonly Finding[] = [],
): Promise<Check[]> {
  const results = ran.flatMap(linesOf);
  const isSettled = ({ doc, line = 0, reason }: Finding) => {
    const placed = results.find((placed) => placed.doc === doc && covers(placed.result, line));
    const own = placed?.result;
    // A snippet that ran has shown that its imports are there, but not that its callbacks are sound. Nor does an install check extras.
    return hasFindingAt(ran, doc, line) ||
      own !== undefined && own.status !== "SKIP" &&
        (own.status !== "PASS" || reason !== "unbound-name" && !isInstall(placed!.check.kind));
  };
  const checks: Check[] = [];
  for (const page of plan.documents.filter(({ selected }) => selected)) {
    const start = performance.now();
    const found = (await Promise.all(CHECKS.map((check) => check(page, plan)))).flat();
    const isNew = (finding: Finding) =>
      page.document.blocks.some((block) => isIn(block, finding) && !found.some((other) => isIn(block, other)));
    const findings = [...found, ...refused.filter(isNew)].filter((finding) =>
      !isSettled(finding) && finding.line! <= (page.upToLine ?? Infinity)
    );
    if (findings.length === 0) continue;
    checks.push({
      repo: plan.repository.name,
      kind: "reference-check",
      doc: page.document.path,
      status: worst(findings.map(({ status }) => status)),
      seconds: Math.round(performance.now() - start) / 1000,
      detail: `${count(findings.length, "fault")} in what was not run`,
      findings,
    });
  }
  return checks;
}

function isIn(block: Block, { doc, line = 0 }: Finding): boolean {
  return block.doc === doc && covers(block, line);
}
