/** Everything that happens to a finished report: the baseline, the screen, files, GitHub and the webhook. */
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import {
  type Baseline,
  type ComparedReport,
  compareWithBaseline,
  type Coverage,
  recordBaseline,
} from "../baseline/baseline.ts";
import { exitCode } from "../judge/outcome.ts";
import type { RepositoryPlan } from "../plan/plan.ts";
import { reportJson } from "../report/formats/json.ts";
import { count, jsonText } from "../report/text.ts";
import { assertWritable, refuseLinks } from "./files.ts";
import { type Arguments, UsageError } from "./flags/flag.ts";
import { fileError, onGitHub, print, say, screenOf, write } from "./output.ts";
import { DIFF } from "./flags/repair.ts";
import * as flags from "./flags/report.ts";
import { pathsOf } from "./command.ts";

export interface Publishing {
  readonly json: boolean;
  /** Standard output is taken by a patch, so the report goes to standard error. */
  readonly patch: boolean;
  readonly verbose: boolean;
  readonly strict: boolean;
  readonly minVerified?: number;
  readonly files: readonly flags.ReportFile[];
  readonly webhooks: readonly URL[];
  readonly baseline?: Baseline;
  /** Where to record the baseline. */
  readonly recordAt?: string;
  /** The absolute paths of all that will be written. */
  readonly outputs: readonly string[];
}

/** What the caller knows about the run beyond its report. */
export interface PublishContext {
  readonly coverage: Coverage;
  readonly plans?: readonly RepositoryPlan[];
  readonly rerunFlags?: readonly string[];
}

/** Throws a UsageError for anything that would otherwise fail only after minutes of running. */
export async function preparePublishing(args: Arguments): Promise<Publishing> {
  const patch = args.get(DIFF) ?? false;
  if (patch && args.get(flags.JSON_OUTPUT)) {
    throw new UsageError("--diff and --json both print to standard output; use --report json=FILE");
  }
  const files = args.all(flags.REPORT);
  const recording = args.get(flags.WRITE_BASELINE);
  const baselinePath = args.get(flags.BASELINE) ?? (recording ? flags.DEFAULT_BASELINE : undefined);
  const recordAt = recording ? baselinePath : undefined;
  const taken = new Set(baselinePath ? [resolve(baselinePath)] : []);
  for (const { path } of files) {
    if (taken.has(resolve(path))) throw new UsageError(`--report: ${path} is named twice; give each its own file`);
    taken.add(resolve(path));
    refuseLinks("--report", path, pathsOf(args));
    assertWritable("--report", path);
  }
  if (baselinePath) refuseLinks("--baseline", baselinePath, pathsOf(args));
  if (recordAt) assertWritable("--write-baseline", recordAt);
  const reads = baselinePath && (!recording || existsSync(baselinePath));
  return {
    json: args.get(flags.JSON_OUTPUT) ?? false,
    patch,
    verbose: args.get(flags.VERBOSE) ?? false,
    strict: args.get(flags.STRICT) ?? false,
    minVerified: args.get(flags.MIN_VERIFIED),
    files,
    webhooks: args.all(flags.WEBHOOK),
    baseline: reads ? (await import("./baseline_file.ts")).readBaseline(baselinePath) : undefined,
    recordAt,
    outputs: [...taken],
  };
}

/** Gives the run's exit code, or 1 if a file that was asked for could not be written. */
export async function publish(checked: ComparedReport, publishing: Publishing, run: PublishContext): Promise<number> {
  const { json, verbose, strict, minVerified, recordAt } = publishing;
  const trustworthy = !checked.run.interrupted && checked.checks.every(({ status }) => status !== "ERROR");
  const recorded = recordAt && trustworthy ? recordBaseline(checked, publishing.baseline, run.coverage) : undefined;
  const baseline = recorded ?? publishing.baseline;
  const report = baseline ? compareWithBaseline(checked, baseline, run.coverage) : checked;
  const context = { strict, minVerified, plans: run.plans ?? [] };

  // Files come first: nothing that reads stdout can then hold them up.
  const saved = [];
  for (const { format, path } of publishing.files) saved.push(await save(path, (await format.load())(report, context)));
  if (recordAt && recorded) saved.push(await save(recordAt, jsonText(recorded)));

  const forPeople = json || publishing.patch ? Deno.stderr : Deno.stdout;
  if (json) await write(Deno.stdout, reportJson(report, context));
  else {
    const { terminalReport } = await import("../report/terminal.ts");
    await print(forPeople, terminalReport(report, { ...screenOf(forPeople), verbose, strict, minVerified, ...run }));
  }

  if (saved.includes(false)) await say("Failed: a file that was asked for could not be written");
  if (recordAt && !recorded) await say(`${recordAt} was not written, because the run did not finish without an ERROR`);
  if (recorded && saved.at(-1)) await say(`recorded ${count(recorded.findings.length, "finding")} in ${recordAt}`);
  if (onGitHub()) {
    const { tellGitHub } = await import("./github.ts");
    await tellGitHub(report, context, forPeople);
  }
  for (const url of publishing.webhooks) {
    const { postReport } = await import("./webhook.ts");
    const trouble = await postReport(url, reportJson(report, context));
    if (trouble) await say(`warning: the webhook at ${url.origin} did not take the report: ${trouble}`);
  }
  return saved.includes(false) ? 1 : exitCode(report, context);
}

async function save(path: string, text: string): Promise<boolean> {
  try {
    await Deno.writeTextFile(path, text);
    return true;
  } catch (error) {
    await say(`cannot write ${path}: ${fileError(error)}`);
    return false;
  }
}
