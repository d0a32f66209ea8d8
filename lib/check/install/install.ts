import { posix } from "node:path";
import type { Image } from "../../../runtimes/runtime.ts";
import { isImportable } from "../../ecosystems/mod.ts";
import { toolkitOf } from "../../ecosystems/toolkits.ts";
import type { Verdict } from "../../judge/case.ts";
import type { Check } from "../../judge/result.ts";
import { judgeSmoke, type SmokeTest } from "../../judge/smoke.ts";
import { stageOf } from "../../plan/installs/mod.ts";
import type { Install } from "../../plan/plan.ts";
import type { Skip } from "../../plan/reasons.ts";
import type { Session } from "../../session/session.ts";
import { withSession } from "../../session/use.ts";
import { writtenPaths } from "../../shell/operands.ts";
import { quote } from "../../shell/quote.ts";
import type { Base } from "../../machine/base.ts";
import { CacheEntry, type Frozen, type Made, type Restored } from "./cache/cache.ts";
import { ALWAYS_ASK } from "../../machine/cache/answers.ts";
import { type Activity, type RunContext, secondsSince } from "../../machine/context.ts";
import { arrange, treeFolder } from "../../machine/provision.ts";
import { programsCitedIn } from "./fallback.ts";
import { endsInstall, type InstallJob, prepare, redirectDownload, runLines } from "./install_lines.ts";
import { findingsOf, lineResult, type Outcome, skippedOutcome } from "../outcome.ts";
import { redirectFor, sourceOf } from "./own_source.ts";
import { findExecutables, isProjectProgram, needsVariables, programsAmong, smokeTest } from "./programs.ts";
import { dropLeftovers } from "../../machine/leftovers.ts";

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

export interface Attempt extends InstallJob {
  readonly image: Image;
  readonly run: RunContext;
  readonly activity: Activity;
  /** Asked when it has passed: a snapshot that nothing will start from is not taken. */
  readonly isWanted: () => boolean;
}

/** Runs an install in a fresh sandbox or restores it from the cache, snapshots what it made, and tries the programs. */
export async function runInstall(attempt: Attempt): Promise<Installed> {
  const { install, plan, image, run } = attempt;
  const start = performance.now();
  const entry = run.options.cache ? await CacheEntry.for(attempt, image, run) : undefined;
  const { check, base } = await entry?.restore(attempt.isWanted(), (kept) => restored(attempt, kept)) ??
    await withSession(
      run.engine.openSession(image, run.hasNetwork("install")),
      (session) => afresh(session, attempt, entry),
    );
  const source = sourceOf(install, plan.repository, run.options.source);
  return {
    check: { ...check, seconds: secondsSince(start), image: image.name, source },
    base: base && { ...base, source },
  };
}

async function afresh(session: Session, attempt: Attempt, entry?: CacheEntry): Promise<Installed> {
  const { install, plan, run, activity } = attempt;
  const tree = treeFolder(session, plan.repository);
  const redirect = redirectFor(install, plan.repository, tree, run.options.source);
  activity("preparing the container");
  const folder = await prepare(session, attempt, run, { sent: entry?.sent });
  const release = await entry?.resolve(session);
  const obstacle = await redirectDownload(session, attempt, redirect, run, activity);
  if (obstacle) return skippedInstall(attempt, obstacle);
  const outcomes = await runLines(session, attempt, install.lines, run, activity);
  const stopped = outcomes.find(endsInstall);
  if (stopped) {
    return { check: { ...checkOf(attempt, outcomes, stopped.verdict), findings: outcomes.flatMap(findingsOf) } };
  }

  if (redirect.end) await arrange(session, redirect.end);
  const clone = await cloneFolder(session, install, outcomes, folder);
  const searched = clone
    ? [clone]
    : install.kind === "checkout-build"
    ? [tree]
    : install.kind === "script-install"
    ? [session.folders.home, folder]
    : [];
  const wrap = searched.length > 0 && toolkitOf(install.toolchain).wrapPrograms?.(searched[0], programsCitedIn(plan));
  if (wrap) await session.ask(wrap, 60);
  const made = { executables: await findExecutables(session, searched), tree: clone ?? tree };
  const isKept = entry && release !== undefined;
  const own = () => Promise.resolve(session);
  if (!isKept && !attempt.isWanted()) return await tryPrograms(own, attempt, outcomes, made);
  // Before the smoke test, which may leave files behind.
  activity("taking a snapshot");
  await dropLeftovers(session, install, plan, run);
  const frozen = isKept ? await entry.keep(session, made, release) : { open: run.openerOf(await session.snapshot()) };
  return await tryPrograms(own, attempt, outcomes, made, frozen);
}

async function restored(attempt: Attempt, { session, made, ...frozen }: Restored): Promise<Installed> {
  const { doc, lines } = attempt.install;
  const verdict: Verdict = { status: "PASS", detail: "restored from the cache" };
  const outcomes = lines.map((line) => line.skip ? skippedOutcome(line, doc, line.skip) : { line, doc, verdict });
  const { check, base } = await tryPrograms(session, attempt, outcomes, made, frozen);
  return { check: { ...check, cached: true }, base };
}

async function tryPrograms(
  session: () => Promise<Session>,
  attempt: Attempt,
  outcomes: readonly Outcome[],
  { executables, tree }: Made,
  frozen?: Frozen,
): Promise<Installed> {
  const { install, plan, image, activity } = attempt;
  const programs = programsAmong(executables, plan);
  activity("trying what was installed");
  const recall = frozen?.recall ?? ALWAYS_ASK;
  const allWorked = (tests: readonly SmokeTest[]) => tests.every(({ code }) => code === 0);
  const tried = programs.filter((program) => !isImportable(install) || isProjectProgram(program, plan));
  const tests = tried.length > 0
    ? await recall(`smoke ${tried}`, async () => smokeTest(await session(), tried), allWorked)
    : [];
  const isOnlyCloned = install.kind === "git-clone" && !install.lines.some(({ command }) => stageOf(command));
  const telling = tests.filter(({ code }, at) => code === 0 || !isOnlyCloned && !needsVariables(tried[at], plan));
  const untested = programs.length > 0 ? "installed" : "installed; it provides no command";
  const smoke: ReturnType<typeof judgeSmoke> = telling.length > 0
    ? judgeSmoke(telling)
    : { status: "PASS", detail: tests.length > 0 ? "its lines worked" : untested };
  const blamed = outcomes.findLast(({ line }) => stageOf(line.command) === "install" && !line.skip) ?? outcomes.at(-1)!;
  const check: Check = {
    ...checkOf(attempt, outcomes, smoke),
    smoke: smoke.smoke,
    binaries: programs.map((path) => posix.basename(path)),
    findings: findingsOf({ ...blamed, verdict: smoke, evidence: undefined }),
  };
  if (!frozen || smoke.status === "FAIL" || smoke.status === "SKIP") return { check };
  const staysInFolder = install.kind === "git-clone" ||
    install.lines.some(({ command }) => command.calls.some((call) => call.program === "cd"));
  const { toolchain } = install;
  return {
    check,
    base: { ...frozen, image: image.name, toolchain, state: "passed", install, programs, tree, staysInFolder },
  };
}

function checkOf(job: InstallJob, outcomes: readonly Outcome[], { status, detail = "", reason }: Verdict): Check {
  return {
    ...describeInstall(job),
    status,
    seconds: 0,
    detail,
    reason: status === "SKIP" ? reason : undefined,
    steps: [{ id: "install", heading: "", lines: outcomes.map(lineResult) }],
    findings: [],
  };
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
