import { posix } from "node:path";
import type { Setting } from "../../judge/case.ts";
import { whyScriptFailed } from "../../judge/line.ts";
import { provideCommonPrograms } from "../../machine/common_programs.ts";
import type { Activity, RunContext } from "../../machine/context.ts";
import { installersOf, provideInstallers } from "../../machine/installers.ts";
import {
  arrange,
  commitTree,
  failFastOffline,
  installPackages,
  provision,
  treeFolder,
} from "../../machine/provision.ts";
import { isPacked } from "../../plan/installs/checkout.ts";
import type { DocumentPlan, Install, PlannedLine, RepositoryPlan } from "../../plan/plan.ts";
import type { Skip } from "../../plan/reasons.ts";
import type { Sending } from "../../repo/archive/archive.ts";
import type { Session } from "../../session/session.ts";
import { quote } from "../../shell/quote.ts";
import { LineRunner } from "../lines.ts";
import { SessionObserver } from "../observer.ts";
import { type Outcome, skippedOutcome } from "../outcome.ts";
import type { DownloadRedirect } from "./own_source.ts";
import { calledPrograms, hideHostCopies, markTime } from "./programs.ts";
import { libraryFolder } from "./readers_project.ts";

export interface InstallJob {
  readonly install: Install;
  readonly document: DocumentPlan;
  readonly plan: RepositoryPlan;
}

/** Whether the copy must be a git repository: to be cloned, to give a build its version, or for the examples. */
export function needsGit(plan: RepositoryPlan, install?: Install): boolean {
  return install?.kind === "git-clone" ? install.own : plan.repository.identity.inGit &&
    (install?.kind === "checkout-build" || install && isPacked(install) && !install.packing.ignoresGit ||
      calledPrograms(plan).has("git"));
}

/** Returns the folder that the install starts in. */
export async function prepare(
  session: Session,
  { install, plan, document }: InstallJob,
  run: RunContext,
  sending?: Sending,
): Promise<string> {
  const { repository } = plan;
  await provision(session, repository, run, sending);
  if (needsGit(plan, install)) await commitTree(session, repository, run);
  await installPackages(session, [...new Set([...repository.config.examples.packages, ...install.packages])], run);
  await provideCommonPrograms(session, plan, run);
  if (run.hasNetwork("install")) {
    await provideInstallers(session, installersOf(install), treeFolder(session, repository), run);
  }
  if (!run.opened!.guarantees.clean) await hideHostCopies(session, plan);
  // A package is installed from outside the repository, whose own settings a reader would not have.
  const folder = install.kind === "checkout-build"
    ? posix.join(treeFolder(session, repository), install.undocumented ? "" : document.folder)
    : install.kind === "git-clone"
    ? session.folders.home
    : install.kind === "library-install"
    ? await libraryFolder(session, install)
    : session.folders.work;
  // Git clones into the current folder only if that is empty, which the home folder is not.
  const start = install.kind === "git-clone" && / \.\/?$/.test(install.lines[0].run)
    ? `${folder}/${repository.name}`
    : folder;
  const enter = `${start === folder ? "" : `mkdir -p ${quote(start)}; `}cd ${quote(start)}`;
  await arrange(session, [failFastOffline(run.hasNetwork("install")), enter].join("\n"));
  return start;
}

/** Says why the working tree could not be packaged. No documented line has run yet, so none is at fault. */
export async function redirectDownload(
  session: Session,
  { install }: InstallJob,
  { begin }: DownloadRedirect,
  run: RunContext,
  activity: Activity,
): Promise<Skip | undefined> {
  if (isPacked(install)) {
    activity("packaging the working tree");
    const timeoutSeconds = run.options.installTimeoutSeconds;
    const { code, end, output } = await session.run(begin, { timeoutSeconds, background: "never" });
    if (code !== 0) {
      const why = whyScriptFailed(output, code, end === "timeout");
      const reason = run.hasNetwork("install") ? "unverified" : "network";
      return {
        reason,
        detail: `the working tree could not be packaged${reason === "network" ? " offline" : ""}: ${why}`,
      };
    }
  } else if (begin) await arrange(session, begin);
  await markTime(session);
}

export function endsInstall({ line, verdict }: Outcome): boolean {
  return verdict.status !== "PASS" && !line.skip;
}

export async function runLines(
  session: Session,
  { install, plan, document }: InstallJob,
  lines: readonly PlannedLine[],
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
  const runner = new LineRunner(new SessionObserver(session, setting), setting, [
    ...Object.keys(run.options.env),
    ...Object.keys(run.options.secrets),
  ], "in place");
  const deadline = performance.now() + run.options.installTimeoutSeconds * 1000;
  const outcomes: Outcome[] = [];
  for (const planned of lines) {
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
    const line = { ...planned, command: { ...planned.command, shown: undefined, guess: undefined } };
    const seconds = planned.timeoutSeconds ?? Math.max(1, (deadline - performance.now()) / 1000);
    outcomes.push({ ...await runner.run(line, undefined, seconds), doc: install.doc });
  }
  return outcomes;
}
