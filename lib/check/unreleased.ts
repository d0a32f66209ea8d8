import { hasFindingAt, isInstall, linesOf } from "../judge/outcome.ts";
import type { Check, Finding } from "../judge/result.ts";
import { asRegression, failedTwice, withFindings } from "../judge/revise.ts";
import type { RunContext } from "../machine/context.ts";
import type { DocumentPlan, RepositoryPlan, Step } from "../plan/plan.ts";
import { allowsCheckoutBuild } from "./install/fallback.ts";
import { PINS_VERSION } from "./install/pinned.ts";

/** No version of the project would mend these. */
const PAGES_OWN_FAULT = /^(?:syntax|typography|broken-continuation|not-executable|missing-file|unfilled-string)$/;

/** Tries what broke on a published version again on the checkout, which is built only if something did. */
export async function noteUnreleased(
  checks: Check[],
  plan: RepositoryPlan,
  run: RunContext,
  check: (plan: RepositoryPlan, run: RunContext) => Promise<Check[]>,
): Promise<Check[]> {
  const doubted = checks.filter((one) => one.findings.some((finding) => mayBeUnreleased(one, finding)));
  if (doubted.length === 0 || run.options.source === "checkout" || run.hooks.signal?.aborted) return checks;
  if (!allowsCheckoutBuild(run.options)) return checks;
  const docs = new Set(doubted.flatMap(({ doc, findings }) => [doc, ...findings.map((finding) => finding.doc)]));
  const documents = plan.documents.map((one) => ({
    ...one,
    steps: asFarAsDoubted(one, doubted),
    selected: one.selected &&
      [one.document.path, ...one.document.blocks.map(({ doc }) => doc)].some((doc) => docs.has(doc)),
  }));
  const only = [...new Set(doubted.map(({ kind }) => kind))];
  const again = (await check(
    { ...plan, documents },
    run.aside({ source: "checkout", only, stopOnFirstFail: false, firstTryOnly: true }),
  ))
    .filter(({ source }) => source === "checkout");
  const note = noteFor(checks);
  // The repair would take the document back to the release, and so break it for the next one.
  const noted = (finding: Finding): Finding => ({
    ...finding.status === "SUSPECT" ? asRegression(finding) : finding,
    detail: `${finding.detail}; ${note}`,
    fix: undefined,
  });
  return checks.map((one) =>
    withFindings(
      one,
      one.findings.map((finding) =>
        mayBeUnreleased(one, finding) && worksIn(again, one, finding) ? noted(finding) : finding
      ),
    )
  );
}

/** A page's examples need only run as far as its last finding. Its cited flags are compared all at once. */
function asFarAsDoubted({ steps, document }: DocumentPlan, doubted: readonly Check[]): readonly Step[] {
  if (doubted.some(({ kind }) => kind !== "example")) return steps;
  const findings = doubted.filter(({ doc }) => doc === document.path).flatMap(({ findings }) => findings);
  const last = steps.findLastIndex(({ block }) =>
    findings.some(({ doc, line = Infinity }) => doc === block.doc && block.line <= line)
  );
  return last < 0 ? steps : steps.slice(0, last + 1);
}

function noteFor(checks: readonly Check[]): string {
  const install = checks.find(({ kind, status, source }) =>
    isInstall(kind) && status === "PASS" && source === "published"
  );
  const pin = install &&
    linesOf(install).find(({ result }) => result.line === install.line && PINS_VERSION.test(result.cmd));
  return pin
    ? `it works on the checkout, so the version that ${pin.doc}:${pin.result.line} installs is too old, or it is not released yet`
    : "it works on the checkout, so it is not released yet";
}

function mayBeUnreleased({ kind, source }: Check, finding: Finding): boolean {
  const { status, reason, proof } = finding;
  return source === "published" && (kind === "example" || kind === "flag-check") && proof !== "syntax" &&
    (status === "FAIL" || status === "DRIFT" || status === "SUSPECT" && failedTwice(finding)) &&
    !PAGES_OWN_FAULT.test(reason);
}

function worksIn(checks: readonly Check[], { kind }: Check, { doc, line = 0 }: Finding): boolean {
  if (hasFindingAt(checks, doc, line)) return false;
  if (kind === "flag-check") return checks.some((check) => check.kind === kind && check.status !== "SKIP");
  // Stale output is reported below the line that printed it.
  const above = checks.filter((check) => check.kind === kind).flatMap(linesOf)
    .filter((placed) => placed.doc === doc && placed.result.line <= line);
  return above.at(-1)?.result.status === "PASS";
}
