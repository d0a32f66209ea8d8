import { chooseImage } from "../machine/images.ts";
import type { CheckOptions } from "../machine/options.ts";
import type { Check, PageLeftOut } from "../judge/result.ts";
import type { DocumentPlan, Excluded, InstallKind, PlannedLine, RepositoryPlan } from "../plan/plan.ts";
import type { Skip, SkipReason } from "../plan/reasons.ts";
import { OVERRULE } from "./overrule.ts";
import { rootFromHere } from "./place.ts";
import { pagesLeftOut } from "../plan/repository.ts";

/** These types are what `--plan` prints, field for field: add to them freely, and never rename or remove. */
export interface PlanJson {
  readonly version: 1;
  readonly warnings: readonly string[];
  readonly documents: readonly DocumentJson[];
  readonly leftOut?: readonly PageLeftOut[];
  /** ERROR checks, for the paths that could not be planned. */
  readonly errors?: readonly Check[];
}

export interface DocumentJson {
  readonly repo: string;
  readonly root: string;
  readonly doc: string;
  /** The pages that are followed before it, in the same session. */
  readonly continues?: readonly string[];
  readonly binaries: readonly string[];
  readonly packages: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  /** `line` is set for a file that the document shows, and not for one from `.kibble.yml`. */
  readonly fixtures: readonly { readonly path: string; readonly contents: string; readonly line?: number }[];
  readonly installs: readonly InstallJson[];
  readonly steps: readonly StepJson[];
  readonly excluded: readonly Excluded[];
}

/** All three are absent from what will run. */
interface SkipJson {
  readonly skip?: string;
  readonly reason?: SkipReason;
  readonly overrule?: string;
}

export interface InstallJson extends SkipJson {
  readonly kind: InstallKind;
  /** Set when it was included from another file, which its lines then count in. */
  readonly doc?: string;
  readonly line: number;
  readonly cmd: string;
  readonly image: string;
  readonly lines: readonly LineJson[];
}

interface StepJson {
  readonly id: string;
  readonly heading: string;
  /** As for an install. */
  readonly doc?: string;
  readonly lines: readonly LineJson[];
}

export interface LineJson extends SkipJson {
  readonly line: number;
  readonly endLine: number;
  readonly cmd: string;
  /** What runs in its place, after substitutions. */
  readonly run?: string;
  readonly language?: string;
  readonly background?: boolean;
  readonly nonzeroOk?: boolean;
}

export function planJson(plans: readonly RepositoryPlan[], errors: readonly Check[], options: CheckOptions): PlanJson {
  return {
    version: 1,
    warnings: plans.flatMap(({ warnings }) => warnings),
    documents: plans.flatMap((plan) =>
      plan.documents.filter(({ selected }) => selected).map((document) => documentJson(plan, document, options))
    ),
    leftOut: pagesLeftOut(plans),
    ...errors.length > 0 && { errors },
  };
}

function documentJson(plan: RepositoryPlan, planned: DocumentPlan, options: CheckOptions): DocumentJson {
  const { repository, binaries } = plan;
  const { document, installs, steps, excluded } = planned;
  const { packages, env, fixtures } = repository.config.examples;
  const ifIncluded = (doc: string) => doc === document.path ? undefined : doc;
  return {
    repo: repository.name,
    root: rootFromHere(repository),
    doc: document.path,
    continues: planned.continues?.pages,
    binaries,
    packages: [...new Set([...packages, ...installs.flatMap((install) => install.packages)])],
    env: { ...env, ...options.env, ...Object.fromEntries(Object.keys(options.secrets).map((name) => [name, "***"])) },
    fixtures: [...fixtures, ...steps.flatMap(({ files }) => files)],
    installs: installs.map(({ kind, doc, line, cmd, toolchain, skip, lines }) => ({
      kind,
      doc: ifIncluded(doc),
      line,
      cmd,
      image: chooseImage(toolchain, repository, options).name,
      ...skipJson(skip),
      lines: lines.map(lineJson),
    })),
    steps: steps.map(({ id, heading, block, lines }) => ({
      id,
      heading,
      doc: ifIncluded(block.doc),
      lines: lines.map(lineJson),
    })),
    excluded,
  };
}

function lineJson(
  { command: { line, endLine, text }, run, language, background, nonzeroOk, skip }: PlannedLine,
): LineJson {
  return {
    line,
    endLine,
    cmd: text,
    run: run === text ? undefined : run,
    language,
    background: background || undefined,
    nonzeroOk: nonzeroOk || undefined,
    ...skipJson(skip),
  };
}

function skipJson(skip: Skip | undefined): SkipJson {
  return skip ? { skip: skip.detail, reason: skip.reason, overrule: OVERRULE[skip.reason] } : {};
}
