import { relative } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { reconcile } from "../drift/reconcile.ts";
import { programOf } from "../ecosystems/roles.ts";
import type { Check, CheckKind, Finding } from "../judge/result.ts";
import type { DocumentPlan, RepositoryPlan } from "../plan/plan.ts";
import { trySettings } from "./drift/settings.ts";
import { checkTreeSize } from "../repo/archive/archive.ts";
import { withSessionOnDemand } from "../session/use.ts";
import { parseCommand } from "../shell/parse.ts";
import type { RunContext } from "../machine/context.ts";
import { probeIn } from "./drift/probes.ts";
import { errorCheck } from "./errors.ts";
import { checkExamples, describeExamples, hasWork, idleExamples, runsLines } from "./example/example.ts";
import { givesBase, Installs } from "./install/installs.ts";
import { withLibraries } from "./install/library.ts";
import { withSource } from "./install/own_source.ts";
import { afterServices, checkServices } from "./services.ts";
import { noteUnreleased } from "./unreleased.ts";
import { witnessesFor } from "./drift/witnesses.ts";
import { checkReferences } from "../references/mod.ts";
import { during } from "../machine/phases.ts";

/** About how long an engine takes to be asked for a container. */
const CONTAINER_REQUEST_MS = 60;

interface Probed {
  readonly checks: readonly Check[];
  readonly refused: readonly Finding[];
}

const NOT_PROBED: Probed = { checks: [], refused: [] };

/** Every check of one repository, in a stable order: installs, services, examples, drift. */
export async function checkRepository(plan: RepositoryPlan, run: RunContext): Promise<Check[]> {
  const { repository } = plan;
  const checks = await gather(plan, run).then((checks) =>
    during("second build", () => noteUnreleased(checks, plan, run, gather))
  )
    .catch((error) => [errorCheck(error, { repo: repository.name, kind: "repository" })]);
  const root = relative(Deno.cwd(), repository.root).replaceAll("\\", "/");
  return checks.map((check) => ({ ...check, root }));
}

async function gather(written: RepositoryPlan, run: RunContext): Promise<Check[]> {
  const { options } = run;
  const plan = withSource(written, options.source);
  const wants = (kind: CheckKind) => !options.only || options.only.includes(kind);
  const selected = plan.documents.filter((document) => document.selected);
  const replays = wants("example") && options.examples && !plan.repository.config.examples.disable;
  const documents = replays ? selected.filter((document) => document.steps.some((step) => step.lines.length > 0)) : [];
  const kinds = {
    flags: wants("flag-check"),
    coverage: wants("doc-coverage") && selected.every((document) => !document.upToLine),
    settings: wants("reference-check"),
  };
  const probes = (kinds.flags || kinds.coverage) && selected.length > 0;

  const hasInstall = plan.documents.some(({ installs }) => installs.some((install) => givesBase(install, options)));
  // One ERROR for an engine that does not answer or a tree that is too large, rather than one for each check.
  if (documents.some(hasWork) || hasInstall && selected.length > 0) {
    await Promise.all([run.engine.runtime(), checkTreeSize(plan.repository)]);
  }

  const installs = new Installs(plan, run, documents.some(hasWork) || probes);
  installs.startRequested();
  const needsServices = options.only?.includes("service") ?? documents.some(runsLines);
  const services = needsServices ? await checkServices(plan.repository, run) : [];
  const [examples, { checks: drift, refused }] = await Promise.all([
    Promise.all(documents.map((document) => examplesOf(afterServices(document, services), plan, installs, run))),
    probes ? driftOf(plan, kinds, installs, run) : NOT_PROBED,
  ]);
  const settle = (installed: readonly Check[], unreported: readonly Check[]) => {
    const proven = installed.map((check) => provenByExamples(check, [...examples, ...unreported]));
    return reconcile([...proven, ...services, ...examples, ...drift], unreported);
  };
  const installed = await installs.checks();
  const checks = settle(installed, []);
  const witnesses = replays && !run.stopped ? witnessesFor(checks, plan) : [];
  const ran = witnesses.length > 0 ? settle(installed, await runUnreported(witnesses, plan, installs, run)) : checks;
  return wants("reference-check") && !run.stopped ? [...ran, ...await checkReferences(plan, ran, refused)] : ran;
}

async function runUnreported(
  witnesses: readonly DocumentPlan[],
  plan: RepositoryPlan,
  installs: Installs,
  run: RunContext,
): Promise<Check[]> {
  const aside = run.aside({ stopOnFirstFail: false });
  const documents = plan.documents.map((document) => ({ ...document, selected: witnesses.includes(document) }));
  return (await Promise.all([
    ...witnesses.map((document) => examplesOf(document, plan, installs, aside)),
    driftOf({ ...plan, documents }, { flags: true, coverage: false, settings: false }, installs, aside).then((
      { checks },
    ) => checks),
  ])).flat();
}

async function examplesOf(
  document: DocumentPlan,
  plan: RepositoryPlan,
  installs: Installs,
  run: RunContext,
): Promise<Check> {
  if (!hasWork(document)) return idleExamples(plan, document);
  try {
    const base = await withLibraries(await installs.baseFor(document), { plan, document, run, installs });
    const task = `${plan.repository.name}: ${document.document.path}`;
    return await run.schedule(
      task,
      (activity) => checkExamples({ plan, document, base, run, activity }),
      (check) => check,
    );
  } catch (error) {
    return errorCheck(error, describeExamples(plan, document));
  }
}

/** What the installed programs say of the documents: the help screens' checks, and the settings that they refuse. */
async function driftOf(
  plan: RepositoryPlan,
  kinds: { flags: boolean; coverage: boolean; settings: boolean },
  installs: Installs,
  run: RunContext,
): Promise<Probed> {
  try {
    const base = await installs.baseForProbes();
    if (!base || base.programs.length === 0 || run.stopped) return NOT_PROBED;
    const inReach = { ...plan, documents: plan.documents.map(withinReach) };
    const [checks, refused] = await run.schedule(
      `${plan.repository.name}: help screens`,
      () =>
        withSessionOnDemand(() => base.open(false), async (session) => {
          // With kept answers this is all computing, which should fill the wait for a document's container, not delay it.
          if (base.recall) await sleep(CONTAINER_REQUEST_MS);
          const { checkDrift } = await import("./drift/drift.ts");
          const probe = probeIn(session, base.recall);
          return await during("help screens", () =>
            Promise.all([
              checkDrift(inReach, base.programs, probe, kinds),
              kinds.settings && run.opened!.guarantees.clean ? trySettings(inReach, base.programs, probe) : [],
            ]));
        }),
    );
    return { checks: checks.map((check) => ({ ...check, image: base.image, source: base.source })), refused };
  } catch (error) {
    const kind = kinds.flags ? "flag-check" : "doc-coverage";
    return { checks: [errorCheck(error, { repo: plan.repository.name, kind })], refused: [] };
  }
}

/** For `DOC:LINE`, a document without what follows that line. */
function withinReach(plan: DocumentPlan): DocumentPlan {
  const { document, upToLine } = plan;
  if (upToLine === undefined) return plan;
  const inReach = (part: { line: number }) => part.line <= upToLine;
  return {
    ...plan,
    document: { ...document, blocks: document.blocks.filter(inReach), passages: document.passages.filter(inReach) },
  };
}

/** A program that answers neither `--version` nor `--help` has still shown that it runs if an example did. */
function provenByExamples(check: Check, examples: readonly Check[]): Check {
  if (check.status !== "PASS-BUILD") return check;
  const proof = examples.flatMap((example) => example.steps ?? []).flatMap((step) => step.lines).find((line) =>
    (line.status === "PASS" || line.status === "DRIFT") &&
    parseCommand(line.cmd, line.line).calls.some((call) => check.binaries?.includes(programOf(call)))
  );
  return proof
    ? {
      ...check,
      status: "PASS",
      detail: `installed; the example on line ${proof.line} shows that it runs`,
      findings: [],
    }
    : check;
}
