import { type Check, worst } from "../../judge/result.ts";
import { stepsOnRoute } from "../../plan/alternatives.ts";
import type { DocumentPlan, RepositoryPlan, Step } from "../../plan/plan.ts";
import { secondsSince } from "../../machine/context.ts";
import { blameOffPath } from "../install/off_path.ts";
import { findingsOf, lineResult, type Outcome, skippedOutcome } from "../outcome.ts";
import { inEmptyFolder } from "./empty_folder.ts";
import { type Replay, replay, replayerOf } from "./replay.ts";
import { afterExperiments } from "./experiments.ts";
import { afterStandIns, canBeFilledIn } from "./stand_ins.ts";
import { during } from "../../machine/phases.ts";

export function runsLines({ steps }: { readonly steps: readonly Step[] }): boolean {
  return steps.some((step) => step.lines.some((line) => !line.skip));
}

export function hasWork(document: DocumentPlan): boolean {
  return runsLines(document) || document.steps.some(({ lines }) => lines.some(canBeFilledIn));
}

export function describeExamples(
  plan: RepositoryPlan,
  document: DocumentPlan,
): Pick<Check, "repo" | "kind" | "doc" | "line"> {
  const line = document.steps.find((step) => step.lines.length > 0 && step.block.doc === document.document.path)
    ?.lines[0].command.line;
  return { repo: plan.repository.name, kind: "example", doc: document.document.path, line };
}

/** The account of a document in which every line is skipped. It costs no container. */
export function idleExamples(plan: RepositoryPlan, document: DocumentPlan): Check {
  return summarise(plan, document, allSkipped(document.steps));
}

function allSkipped(steps: readonly Step[]): Outcome[] {
  return steps.flatMap(({ lines, block }) => lines.map((line) => skippedOutcome(line, block.doc, line.skip!)));
}

export async function checkExamples(job: Replay): Promise<Check> {
  const start = performance.now();
  const outcomes: Outcome[] = [];
  for (const route of new Set(job.document.steps.map((step) => step.route ?? 0))) {
    const onRoute = stepsOnRoute(job.document.steps, route);
    const steps = [...job.document.continues?.steps ?? [], ...onRoute];
    const own = new Set(onRoute.filter((step) => (step.route ?? 0) === route).flatMap((step) => step.lines));
    if (own.size === 0) continue;
    const replayed = (runsLines({ steps }) ? await replay(job, steps) : allSkipped(steps)).filter((outcome) =>
      own.has(outcome.line)
    );
    if (job.run.options.firstTryOnly) {
      outcomes.push(...replayed);
      continue;
    }
    outcomes.push(...await settle(job, steps, replayed));
  }
  const order = new Map(job.document.steps.flatMap((step) => step.lines).map((line, index) => [line, index]));
  outcomes.sort((one, other) => order.get(one.line)! - order.get(other.line)!);
  const check = summarise(job.plan, job.document, blameOffPath(job, outcomes));
  return { ...check, seconds: secondsSince(start), image: job.base.image, source: job.base.source };
}

/** The first outcomes after the experiments that they call for. */
async function settle(given: Replay, steps: readonly Step[], first: Outcome[]): Promise<Outcome[]> {
  const { job = given, outcomes = first } = await during("experiments", () => inEmptyFolder(given, steps, first)) ?? {};
  const settled = await during("experiments", () => afterExperiments(outcomes, steps, replayerOf(job)));
  return await during("stand-ins", () => afterStandIns(settled, steps, job));
}

function summarise(plan: RepositoryPlan, document: DocumentPlan, outcomes: readonly Outcome[]): Check {
  const results = new Map(outcomes.map((outcome) => [outcome.line, lineResult(outcome)]));
  const status = worst(outcomes.map((outcome) => outcome.verdict.status));
  const skips = outcomes.filter((outcome) => outcome.verdict.status === "SKIP");
  const ran = outcomes.length - skips.length;
  return {
    ...describeExamples(plan, document),
    status,
    seconds: 0,
    detail: `${ran} ${ran === 1 ? "line" : "lines"} ran, ${skips.length} skipped`,
    reason: status === "SKIP" ? skips[0]?.verdict.reason : undefined,
    steps: document.steps.filter((step) => step.lines.length > 0).map(({ id, heading, block, lines }) => ({
      id,
      heading,
      doc: block.doc === document.document.path ? undefined : block.doc,
      lines: lines.map((line) => results.get(line)!),
    })),
    findings: outcomes.flatMap(findingsOf),
  };
}
