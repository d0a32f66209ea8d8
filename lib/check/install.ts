import { posix } from "node:path";
import type { Image } from "../../runtimes/runtime.ts";
import type { Setting, Verdict } from "../judge/case.ts";
import { gist } from "../judge/line.ts";
import { plain } from "../judge/output/plain.ts";
import type { Check } from "../judge/result.ts";
import { judgeSmoke } from "../judge/smoke.ts";
import { isPacked } from "../plan/installs/checkout.ts";
import { stageOf } from "../plan/installs/mod.ts";
import type { DocumentPlan, Install, RepositoryPlan } from "../plan/plan.ts";
import type { Skip } from "../plan/reasons.ts";
import type { Session } from "../session/session.ts";
import { writtenPaths } from "../shell/operands.ts";
import { quote } from "../shell/quote.ts";
import type { Base } from "./base.ts";
import { type Activity, type RunContext, secondsSince, withSession } from "./context.ts";
import { arrange, commitTree, failFastOffline, furnish, installPackages, treeFolder } from "./furnish.ts";
import { provideInstallers } from "./installers.ts";
import { libraryFolder } from "./library.ts";
import { findingsOf, lineResult, LineRunner, type Outcome, skippedOutcome } from "./lines.ts";
import { type Detour, detourFor } from "./own_source.ts";
import { calledPrograms, findPrograms, hideHostCopies, markTime, smokeTest } from "./programs.ts";

export interface InstallJob {
  readonly install: Install;
  readonly document: DocumentPlan;
  readonly plan: RepositoryPlan;
  /** Asked when it has passed: a snapshot that nothing will start from is not taken. */
  readonly isWanted: () => boolean;
}

export interface Installed {
  readonly check: Check;
  readonly base?: Base;
}

export function describeInstall(
  { install, plan }: Pick<InstallJob, "install" | "plan">,
): Pick<Check, "repo" | "kind" | "doc" | "line" | "module"> {
  const { kind, doc, line, modules } = install;
  return { repo: plan.repository.name, kind, doc, line, module: modules.join(" ") || undefined };
}

export function skippedInstall(job: Pick<InstallJob, "install" | "plan">, skip: Skip): Installed {
  const lines = job.install.lines.map((line) => lineResult(skippedOutcome(line, job.install.doc, line.skip ?? skip)));
  return {
    check: {
      ...describeInstall(job),
      status: "SKIP",
      seconds: 0,
      ...skip,
      steps: [{ id: "install", heading: "", lines }],
      findings: [],
    },
  };
}

/** Runs an install in a fresh sandbox, snapshots what it made, and tries the programs. */
export function runInstall(job: InstallJob, image: Image, run: RunContext, activity: Activity): Promise<Installed> {
  const { install, plan } = job;
  const start = performance.now();
  return withSession(run.openSession(image, run.hasNetwork("install")), async (session) => {
    const tree = treeFolder(session, plan.repository);
    const detour = detourFor(install, plan.repository, tree, run.options.source);
    activity("preparing the container");
    const folder = await prepare(session, job, run);
    const obstacle = await takeDetour(session, job, detour, run, activity);
    if (obstacle) {
      const { check } = skippedInstall(job, obstacle);
      return { check: { ...check, seconds: secondsSince(start), image: image.name, source: detour.source } };
    }
    const outcomes = await runLines(session, job, run, activity);
    const finish = (verdict: Verdict, more: Partial<Check> = {}, findings = outcomes.flatMap(findingsOf)): Check => ({
      ...describeInstall(job),
      status: verdict.status,
      seconds: secondsSince(start),
      detail: verdict.detail ?? "",
      reason: verdict.status === "SKIP" ? verdict.reason : undefined,
      image: image.name,
      source: detour.source,
      steps: [{ id: "install", heading: "", lines: outcomes.map(lineResult) }],
      findings,
      ...more,
    });
    const stopped = outcomes.find(endsInstall);
    if (stopped) return { check: finish(stopped.verdict) };

    if (detour.end) await arrange(session, detour.end);
    const clone = await cloneFolder(session, install, outcomes, folder);
    const searched = clone
      ? [clone]
      : install.kind === "checkout-build"
      ? [tree]
      : install.kind === "script-install"
      ? [session.folders.home, folder]
      : [];
    const programs = await findPrograms(session, plan, searched);
    // Before the smoke test, which may leave files behind.
    const snapshot = job.isWanted() ? await session.snapshot() : undefined;
    activity("trying what was installed");
    const smoke = programs.length > 0
      ? judgeSmoke(await smokeTest(session, programs))
      : { status: "PASS" as const, detail: "installed; it provides no command" };
    const blamed = outcomes.findLast(({ line }) => stageOf(line.command) === "install" && !line.skip) ??
      outcomes.at(-1)!;
    const findings = findingsOf({ ...blamed, verdict: smoke, evidence: undefined });
    const check = finish(smoke, {
      smoke: "smoke" in smoke ? smoke.smoke : undefined,
      binaries: programs.map((path) => posix.basename(path)),
    }, findings);
    if (!snapshot || smoke.status === "FAIL" || smoke.status === "SKIP") return { check };
    const base: Base = {
      open: (network) => run.openSession(snapshot, network),
      image: image.name,
      toolchain: install.toolchain,
      state: "passed",
      install,
      source: detour.source,
      programs,
      tree: clone ?? tree,
      staysInFolder: install.kind === "git-clone" ||
        install.lines.some(({ command }) => command.calls.some((call) => call.program === "cd")),
    };
    return { check, base };
  });
}

/** Whether the copy must be a git repository: to be cloned, to give a build its version, or for the examples. */
export function needsGit(plan: RepositoryPlan, install?: Install): boolean {
  return install?.kind === "git-clone" ? install.own : plan.repository.identity.inGit &&
    (install?.kind === "checkout-build" || install && isPacked(install) && install.toolchain !== "go" ||
      calledPrograms(plan).has("git"));
}

/** Returns the folder that the install starts in. */
async function prepare(
  session: Session,
  { install, plan, document }: InstallJob,
  run: RunContext,
): Promise<string> {
  const { repository } = plan;
  await furnish(session, repository, run);
  if (needsGit(plan, install)) await commitTree(session, repository);
  await installPackages(session, [...new Set([...repository.config.examples.packages, ...install.packages])], run);
  if (run.hasNetwork("install")) await provideInstallers(session, install, run.options.installTimeoutSeconds);
  if (!run.opened!.guarantees.clean) await hideHostCopies(session, plan);
  // A package is installed from outside the repository, whose own settings a reader would not have.
  const folder = install.kind === "checkout-build"
    ? posix.join(treeFolder(session, repository), install.line > 0 ? document.folder : "")
    : install.kind === "git-clone"
    ? session.folders.home
    : install.kind === "library-install"
    ? await libraryFolder(session, install)
    : session.folders.work;
  await arrange(session, [failFastOffline(run.hasNetwork("install")), `cd ${quote(folder)}`].join("\n"));
  return folder;
}

/** Says why the working tree could not be packaged. No documented line has run yet, so none is at fault. */
async function takeDetour(
  session: Session,
  { install }: InstallJob,
  { begin }: Detour,
  run: RunContext,
  activity: Activity,
): Promise<Skip | undefined> {
  if (isPacked(install)) {
    activity("packaging the working tree");
    const timeoutSeconds = run.options.installTimeoutSeconds;
    const { code, end, output } = await session.run(begin, { timeoutSeconds, background: "never" });
    if (code !== 0) {
      const why = end === "timeout" ? "it timed out" : gist(plain(output)) ?? `exit ${code}`;
      const reason = run.hasNetwork("install") ? "unverified" : "network";
      return {
        reason,
        detail: `the working tree could not be packaged${reason === "network" ? " offline" : ""}: ${why}`,
      };
    }
  } else if (begin) await arrange(session, begin);
  await markTime(session);
}

function endsInstall({ line, verdict }: Outcome): boolean {
  return verdict.status !== "PASS" && line.skip?.reason !== "other-platform";
}

async function runLines(
  session: Session,
  { install, plan, document }: InstallJob,
  run: RunContext,
  activity: Activity,
): Promise<Outcome[]> {
  const setting: Setting = {
    plan,
    document,
    install: "installing",
    installed: [],
    binaries: new Set(plan.binaries),
    network: run.hasNetwork("install"),
  };
  const runner = new LineRunner(session, setting, [
    ...Object.keys(run.options.env),
    ...Object.keys(run.options.secrets),
  ]);
  const deadline = performance.now() + run.options.installTimeoutSeconds * 1000;
  const outcomes: Outcome[] = [];
  for (const planned of install.lines) {
    const stopped = outcomes.find(endsInstall);
    if (stopped) {
      const reason = stopped.verdict.status === "SKIP" ? "depends-on-skipped" : "depends-on-failed";
      outcomes.push(
        skippedOutcome(planned, install.doc, {
          reason,
          detail: `the install ended on line ${stopped.line.command.line}`,
        }),
      );
      continue;
    }
    activity(planned.command.text);
    // An installer's output is never the same twice.
    const line = { ...planned, command: { ...planned.command, shown: undefined } };
    const seconds = planned.timeoutSeconds ?? Math.max(1, (deadline - performance.now()) / 1000);
    outcomes.push({ ...await runner.run(line, undefined, seconds), doc: install.doc });
  }
  return outcomes;
}

async function cloneFolder(
  session: Session,
  install: Install,
  outcomes: readonly Outcome[],
  start: string,
): Promise<string | undefined> {
  if (install.kind !== "git-clone") return undefined;
  const index = outcomes.findIndex(({ line }) => line.command.line === install.line);
  const from = outcomes[index - 1]?.evidence?.cwd ?? start;
  const target = writtenPaths(outcomes[index].line.command)[0] ?? ".";
  const answer = await session.ask(
    `git rev-parse --show-toplevel || git -C ${quote(posix.resolve(from, target))} rev-parse --show-toplevel`,
  );
  return answer.stdout.trim() || undefined;
}
