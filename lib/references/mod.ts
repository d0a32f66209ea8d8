import type { Block } from "../docs/document.ts";
import { covers, hasFindingAt, isInstall, linesOf } from "../judge/outcome.ts";
import { type Check, type Finding, worst } from "../judge/result.ts";
import type { RepositoryPlan } from "../plan/plan.ts";
import { count } from "../repo/count.ts";
import { commandReferences } from "./commands.ts";
import { extraReferences } from "./extras.ts";
import { memberReferences } from "./names/members.ts";
import { nameReferences } from "./names/misspelt.ts";
import { takenReferences } from "./names/taken.ts";
import { unboundReferences } from "./names/unbound.ts";
import { importReferences, packageReferences } from "./packages.ts";
import { pathReferences } from "./paths.ts";
import { prerequisiteReferences } from "./prerequisites.ts";
import type { ReferenceCheck } from "./reference.ts";
import { requestReferences } from "./requests.ts";
import { integrationReferences } from "./settings/integrations.ts";
import { settingsReferences } from "./settings/mod.ts";
import { syntaxReferences } from "./syntax.ts";

const CHECKS: readonly ReferenceCheck[] = [
  commandReferences,
  requestReferences,
  takenReferences,
  nameReferences,
  memberReferences,
  unboundReferences,
  syntaxReferences,
  pathReferences,
  settingsReferences,
  extraReferences,
  packageReferences,
  importReferences,
  integrationReferences,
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
  const isSettled = ({ doc, line = 0, reason, cmd = "" }: Finding) => {
    if (hasFindingAt(ran, doc, line)) return true;
    const placed = results.find((placed) => placed.doc === doc && covers(placed.result, line));
    if (!placed || placed.result.status === "SKIP") return false;
    // A snippet that passed may never have reached its callbacks, nor minded an unknown option. Nor does an install check extras.
    const isUnproved = reason === "unbound-name" || isInstall(placed.check.kind) ||
      reason === "unknown-reference" && /^\s/.test(cmd);
    return placed.result.status !== "PASS" || !isUnproved;
  };
  const checks: Check[] = [];
  // Several checks may see one slip, and several pages may include it.
  const reported = new Set<string>();
  for (const page of plan.documents.filter(({ selected }) => selected)) {
    const start = performance.now();
    const found = (await Promise.all(CHECKS.map((check) => check(page, plan)))).flat();
    const isNew = (finding: Finding) =>
      page.document.blocks.some((block) => isIn(block, finding) && !found.some((other) => isIn(block, other)));
    const open = [...found, ...refused.filter(isNew)].filter((finding) =>
      !isSettled(finding) && finding.line! <= (page.upToLine ?? Infinity)
    );
    const findings = open.filter(({ doc, line, fix, detail }) => {
      const slip = `${doc}:${line} ${fix?.find ?? detail}`;
      return !reported.has(slip) && reported.add(slip);
    });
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
