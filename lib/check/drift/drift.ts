import { basename } from "node:path/posix";
import { checkCoverage } from "../../drift/coverage.ts";
import { type Outcome, skipped } from "../../drift/drift_finding.ts";
import { checkFlags } from "../../drift/flag_check.ts";
import type { Probe } from "../../drift/probe.ts";
import { codeOf } from "../../drift/project.ts";
import { nameOf, readTool } from "../../drift/tool.ts";
import type { Check } from "../../judge/result.ts";
import type { RepositoryPlan } from "../../plan/plan.ts";

const MOST_BINARIES = 12;

/**
 * Compares the documents with the programs that an install made, in both directions. Each of `binaries` is a name on
 * PATH or an absolute path.
 */
export async function checkDrift(
  plan: RepositoryPlan,
  binaries: readonly string[],
  probe: Probe,
  kinds: { flags: boolean; coverage: boolean },
): Promise<Check[]> {
  // It is about all the documents, so a change to any of them can open a gap.
  const coverage = kinds.coverage && (plan.documents[0]?.selected || plan.documents[0]?.setAside === "unchanged");
  if (!kinds.flags && !coverage) return [];

  let start = performance.now();
  const finish = (kind: Check["kind"], outcome: Outcome): Check => {
    const seconds = Math.round(performance.now() - start) / 1000;
    start = performance.now();
    return { repo: plan.repository.name, kind, seconds, ...outcome };
  };

  const asked = await Promise.all(documented(plan, binaries).map((binary) => readTool(binary, probe)));
  const tools = asked.filter(({ screen }) => screen);
  const nothing = tools.length > 0 ? undefined : skipped(
    asked.length > 0 ? `${asked.map(nameOf).join(", ")} printed no help` : "the install made no documented program",
  );

  const checks: Check[] = [];
  if (kinds.flags) checks.push(finish("flag-check", nothing ?? await checkFlags(plan, tools)));
  if (coverage) {
    // An install also brings the programs of its dependencies, which are not this project's to document.
    const declared = tools.filter((tool) => plan.binaries.includes(nameOf(tool)));
    checks.push(finish("doc-coverage", nothing ?? checkCoverage(plan, declared.length > 0 ? declared : tools)));
  }
  return checks;
}

/** The programs that the project declares or its documents name, the most cited first, and each name once. */
function documented(plan: RepositoryPlan, binaries: readonly string[]): string[] {
  const code = plan.documents.flatMap(({ document }) => codeOf(document));
  const words = Map.groupBy(code.flatMap((line) => line.match(/\w[\w.+-]*/g) ?? []), (word) => word);
  const uses = (name: string) => words.get(name)?.length ?? 0;
  return [...Map.groupBy(binaries, (binary) => basename(binary))]
    .filter(([name]) => uses(name) > 0 || plan.binaries.includes(name) || binaries.length === 1)
    .toSorted(([a], [b]) => uses(b) - uses(a))
    .slice(0, MOST_BINARIES)
    .map(([, [binary]]) => binary);
}
