import { posix } from "node:path";
import { ecosystemOf, isLookedUp } from "../../ecosystems/mod.ts";
import { isInstall } from "../../judge/outcome.ts";
import type { Check } from "../../judge/result.ts";
import type { Base } from "../../machine/base.ts";
import type { RunContext } from "../../machine/context.ts";
import type { CheckOptions } from "../../machine/options.ts";
import { isPacked } from "../../plan/installs/checkout.ts";
import { fallbackBuild } from "../../plan/installs/checkout_fallback.ts";
import { type Candidate, firstToProvide, provides } from "../../plan/installs/choice.ts";
import { toolchainFor } from "../../plan/installs/mod.ts";
import type { DocumentPlan, Install, RepositoryPlan } from "../../plan/plan.ts";
import { errorCheck } from "../errors.ts";
import { bareBase, withSetup } from "./bare.ts";
import { allowsCheckoutBuild, asFallback, programsCitedIn, programsRunBy } from "./fallback.ts";
import { type Attempt, describeInstall, type Installed, runInstall, skippedInstall } from "./install.ts";
import { sourceOf, sourceWarnings } from "./own_source.ts";
import { doubtingPins } from "./pinned.ts";
import { withOneAlarmEach } from "./same_failure.ts";

/** One repository's installs. Each runs at most once, however many documents repeat it or start from it. */
export class Installs {
  readonly #started = new Map<string, { candidate: Candidate; result: Promise<Installed>; base?: Base }>();
  readonly #bases = new Map<Base | string, Promise<Base>>();
  readonly #candidates: readonly Candidate[];

  /** `keepsBases` is false when no example or probe will run. */
  constructor(
    private readonly plan: RepositoryPlan,
    private readonly run: RunContext,
    private readonly keepsBases: boolean,
  ) {
    const listed = run.options.only?.filter(isInstall) ?? [];
    this.#candidates = plan.documents.flatMap((document) => document.installs.map((install) => ({ install, document })))
      .filter(({ install }) => listed.length === 0 || listed.includes(install.kind));
  }

  /** Starts those that the user asked to have checked. Others start when a document needs them. */
  startRequested(): void {
    const { only } = this.run.options;
    for (const candidate of this.#candidates) {
      const { install, document } = candidate;
      const inReach = install.undocumented || install.line <= (document.upToLine ?? Infinity);
      if (document.selected && inReach && (!only || only.includes(install.kind))) this.#start(candidate);
    }
  }

  /** In document order, once all have ended. */
  async checks(): Promise<Check[]> {
    const rank = (candidate: Candidate) =>
      candidate.install.undocumented ? Infinity : this.#candidates.indexOf(candidate);
    const started = [...this.#started.values()].sort((one, other) => rank(one.candidate) - rank(other.candidate));
    const results = await Promise.all(
      started.map(async ({ result, candidate }) => ({ ...await result, ...candidate })),
    );
    return withOneAlarmEach(doubtingPins(results));
  }

  /** Where a document's session starts, with or without an install. */
  async baseFor(document: DocumentPlan): Promise<Base> {
    const base = await this.#installedFor(document, programsRunBy(document, this.plan)) ?? await this.#bare(document);
    return await this.#once(base, () => withSetup(base, this.plan, this.run));
  }

  /** Where the help screens are read. */
  baseForProbes(): Promise<Base | undefined> {
    const first = this.plan.documents.find(({ selected, setAside }) => selected || setAside)!;
    return this.#installedFor(first, programsCitedIn(this.plan));
  }

  /** A documented install, or else a build of the checkout that gives the `wanted` programs. */
  async #installedFor(document: DocumentPlan, wanted: readonly string[]): Promise<Base | undefined> {
    const usable = this.#candidates.filter(({ install }) => givesBase(install, this.run.options));
    // An install script is the checkout's, but what it downloads is a release.
    const comesFirst = ({ install }: Candidate) =>
      this.run.options.source !== "checkout" || install.kind !== "script-install" && !this.#isPublished(install);
    return await this.#firstToProvide(document, usable.filter(comesFirst)) ??
      await this.#builtFromCheckout(wanted) ??
      await this.#firstToProvide(document, usable.filter((candidate) => !comesFirst(candidate)));
  }

  #firstToProvide(document: DocumentPlan, usable: readonly Candidate[]): Promise<Base | undefined> {
    return firstToProvide(this.plan, document, usable, async (candidate) => (await this.#start(candidate)).base);
  }

  async #builtFromCheckout(wanted: readonly string[]): Promise<Base | undefined> {
    const install = allowsCheckoutBuild(this.run.options) ? fallbackBuild(this.plan, wanted) : undefined;
    if (!install || !(await this.run.engine.runtime()).guarantees.installs) return undefined;
    const results = await this.#results();
    // It would take as long again.
    if (results.some(({ status, source }) => status === "TIMEOUT" && source === "checkout")) return undefined;
    const { base } = await this.#start({ install, document: this.plan.documents[0] });
    if (!base) return undefined;
    // What the documented install should have made, and this build did not, is still that install's doing.
    return await this.#once(
      keyOf(install),
      () => Promise.resolve({ ...base, state: stateAfter(results, this.#tried) }),
    );
  }

  get #tried(): readonly Candidate[] {
    return this.#candidates.filter(({ install }) => !isLookedUp(install));
  }

  async #results(): Promise<Check[]> {
    const started = this.#tried.flatMap(({ install }) => this.#started.get(keyOf(install))?.result ?? []);
    return (await Promise.all(started)).map(({ check }) => check);
  }

  async #bare(document: DocumentPlan): Promise<Base> {
    const state = stateAfter(await this.#results(), this.#tried);
    const commands = document.steps.flatMap((step) => step.lines).filter((line) => !line.skip).map((line) =>
      line.command
    );
    const toolchain = toolchainFor(commands, this.plan.repository, document.folder);
    return await this.#once(`${toolchain} ${state}`, () => bareBase(this.plan, toolchain, state, this.run));
  }

  #isPublished(install: Install): boolean {
    return sourceOf(install, this.plan.repository, this.run.options.source) === "published";
  }

  #once(key: Base | string, make: () => Promise<Base>): Promise<Base> {
    if (!this.#bases.has(key)) this.#bases.set(key, make());
    return this.#bases.get(key)!;
  }

  #start(candidate: Candidate): Promise<Installed> {
    const key = keyOf(candidate.install);
    if (!this.#started.has(key)) {
      const job = { ...candidate, plan: this.plan, isWanted: () => this.keepsBases && !this.#isOutranked(candidate) };
      const result = this.#run(job).catch((error): Installed => ({ check: errorCheck(error, describeInstall(job)) }))
        .then((installed) => candidate.install.undocumented ? asFallback(installed, candidate.install) : installed)
        .then((installed) => {
          this.#started.get(key)!.base = installed.base;
          this.run.noteStatus(installed.check.status);
          return installed;
        });
      this.#started.set(key, { candidate, result });
    }
    return this.#started.get(key)!.result;
  }

  /** Only its own document has it, and an earlier install there already serves every document that could want it. */
  #isOutranked({ install, document }: Candidate): boolean {
    const earlier = document.installs.slice(0, Math.max(0, document.installs.findIndex((other) => other === install)))
      .filter((other) => this.run.options.source !== "checkout" || isPacked(other))
      .map((other) => this.#started.get(keyOf(other))?.base);
    return install.kind !== "library-install" &&
      this.#candidates.every((other) => other.document === document || keyOf(other.install) !== keyOf(install)) &&
      earlier.some((base) => base && this.plan.documents.every((any) => provides(this.plan, any, base)));
  }

  async #run(job: Omit<Attempt, "image" | "run" | "activity">): Promise<Installed> {
    const { install, plan } = job;
    const { run } = this;
    if (install.skip) return skippedInstall(job, install.skip);
    const firstWay = install.standby && job.document.installs.find(({ kind, skip }) => kind === install.kind && !skip);
    if (firstWay && (await this.#start({ install: firstWay, document: job.document })).check.status !== "SKIP") {
      return skippedInstall(job, { reason: "alternative", detail: "another way to build the project" });
    }
    sourceWarnings(install, run.options.source).forEach((warning) => run.warnings.add(warning));
    if (!givesBase(install, this.run.options)) {
      const options = { network: run.options.network !== "none", env: Deno.env.toObject(), signal: run.hooks.signal };
      return { check: await ecosystemOf(install.toolchain).lookUp!(install, plan, options) };
    }
    const { guarantees, name } = await run.engine.runtime();
    if (!guarantees.installs) {
      return skippedInstall(job, { reason: "not-selected", detail: `the ${name} runtime runs no installs` });
    }
    if (!run.hasNetwork("install") && this.#isPublished(install)) {
      return skippedInstall(job, { reason: "network", detail: "it downloads, and the sandbox has no network" });
    }
    const image = await run.image(install.toolchain, plan.repository);
    return await run.schedule(
      `${plan.repository.name}: ${install.kind} ${
        install.undocumented ? install.cmd : `${install.doc}:${install.line}`
      }`,
      async (activity) =>
        run.stopped ? skippedInstall(job, STOPPED) : await runInstall({ ...job, image, run, activity }),
      ({ check }) => check,
    );
  }
}

export function givesBase(install: Install, { brewInstall }: CheckOptions): boolean {
  return !install.skip && (!isLookedUp(install) || brewInstall);
}

export const STOPPED = { reason: "not-selected", detail: "the run stopped at its first failure" } as const;

function stateAfter(results: readonly Check[], tried: readonly Candidate[]): Base["state"] {
  const failed = results.some(({ status }) => status !== "SKIP" && status !== "PASS");
  return failed ? "failed" : tried.length > 0 ? "skipped" : "none";
}

function keyOf(install: Install): string {
  const place = install.kind === "checkout-build" ? posix.dirname(install.doc) : "";
  return JSON.stringify([
    install.kind,
    install.undocumented,
    install.standby,
    place,
    install.skip?.reason,
    install.packages,
    install.lines.map((line) => line.run),
  ]);
}
