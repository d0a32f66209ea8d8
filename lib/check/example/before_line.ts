import type { Image } from "../../../runtimes/runtime.ts";
import { isAlarm } from "../../judge/result.ts";
import { stepsOnRoute } from "../../plan/alternatives.ts";
import type { DocumentPlan, Install, PlannedLine, RepositoryPlan, Step } from "../../plan/plan.ts";
import { checkTreeSize } from "../../repo/archive/archive.ts";
import type { Session } from "../../session/session.ts";
import { withSession } from "../../session/use.ts";
import type { Activity, RunContext } from "../../machine/context.ts";
import { treeFolder } from "../../machine/provision.ts";
import { prepare, redirectDownload, runLines } from "../install/install_lines.ts";
import { Installs } from "../install/installs.ts";
import { withLibraries } from "../install/library.ts";
import type { Outcome } from "../outcome.ts";
import { redirectFor, withSource } from "../install/own_source.ts";
import { replayIn } from "./replay.ts";

/** A sandbox frozen just before a line. */
export interface Moment {
  readonly snapshot: Image;
  readonly network: boolean;
  /** The documented command that would run next. */
  readonly next?: PlannedLine;
  /** What did not go as documented on the way there. */
  readonly notes: readonly string[];
}

/** Runs all that comes before the line that the plan's selected document ends with. */
export async function momentBefore(written: RepositoryPlan, run: RunContext): Promise<Moment> {
  const plan = withSource(written, run.options.source);
  const document = plan.documents.find(({ selected }) => selected)!;
  const line = document.upToLine!;
  await Promise.all([run.engine.runtime(), checkTreeSize(plan.repository)]);
  const install = document.installs.find(({ lines }) =>
    lines.some(({ command }) => command.line <= line && line <= command.endLine)
  );
  return await (install && run.opened!.guarantees.installs
    ? withinInstall(install, plan, document, run)
    : withinExamples(plan, document, run));
}

async function withinInstall(install: Install, plan: RepositoryPlan, document: DocumentPlan, run: RunContext) {
  const job = { install, plan, document };
  const earlier = install.lines.filter(({ command }) => command.endLine < document.upToLine!);
  const image = await run.image(install.toolchain, plan.repository);
  const network = run.hasNetwork("install");
  const replay = (activity: Activity) =>
    withSession(run.engine.openSession(image, network), async (session) => {
      await prepare(session, job, run);
      const redirect = redirectFor(install, plan.repository, treeFolder(session, plan.repository), run.options.source);
      const obstacle = await redirectDownload(session, job, redirect, run, activity);
      return await freeze(session, await runLines(session, job, earlier, run, activity), obstacle?.detail);
    });
  return { ...await run.schedule(taskOf(plan, document), replay), network, next: install.lines[earlier.length] };
}

async function withinExamples(plan: RepositoryPlan, document: DocumentPlan, run: RunContext) {
  const line = document.upToLine!;
  const installs = new Installs(plan, run, true);
  const base = await withLibraries(await installs.baseFor(document), { plan, document, run, installs });
  // An included block counts its lines in another file, and the steps end with the line's own block.
  const isAhead = (step: Step, at: number) => step.block.doc === document.document.path && at >= line;
  const onTheWay = stepsOnRoute(document.steps, document.steps.at(-1)?.route ?? 0);
  const steps = onTheWay.map((step) => ({
    ...step,
    files: step.files.filter((file) => !isAhead(step, file.line - 1)),
    lines: step.lines.filter(({ command }) => !isAhead(step, command.endLine)),
  }));
  const next = onTheWay.flatMap((step) => step.lines.filter(({ command }) => isAhead(step, command.endLine)))[0];
  const network = run.hasNetwork("example");
  const broken = base.state === "passed" ? [] : (await installs.checks()).filter(({ status }) => status !== "PASS");
  const replay = (activity: Activity) =>
    withSession(base.open(network), async (session) => {
      const outcomes = await replayIn(session, { plan, document, base, run, activity }, [
        ...document.continues?.steps ?? [],
        ...steps,
      ]);
      return await freeze(
        session,
        outcomes,
        ...broken.map(({ kind, status, detail }) => `${kind}: ${status} ${detail}`),
      );
    });
  return { ...await run.schedule(taskOf(plan, document), replay), network, next };
}

function taskOf({ repository }: RepositoryPlan, { document, upToLine }: DocumentPlan): string {
  return `${repository.name}: ${document.path} up to line ${upToLine}`;
}

async function freeze(session: Session, outcomes: readonly Outcome[], ...earlier: (string | undefined)[]) {
  const running = new Set((await session.jobs()).filter((job) => job.running).map(({ id }) => id));
  const notes = outcomes.flatMap(({ line: { command }, verdict: { status, detail }, evidence }) => {
    if (running.has(evidence?.job ?? NaN)) {
      return `line ${command.line} is no longer running; to start it: ${command.text}`;
    }
    return isAlarm(status) ? `line ${command.line}: ${status === "SUSPECT" ? "failed:" : status} ${detail}` : [];
  });
  return { snapshot: await session.snapshot(), notes: [...earlier.filter((note) => note !== undefined), ...notes] };
}
