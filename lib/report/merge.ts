import type { ComparedReport } from "../baseline/baseline.ts";
import { isInstall, repositoryOf } from "../judge/outcome.ts";
import { type Check, type RunFacts, type Status, STATUSES } from "../judge/result.ts";
import type { FaultReason } from "../plan/reasons.ts";
import { VERSION } from "../version.ts";
import { clip } from "./text.ts";

interface Part {
  readonly path: string;
  readonly report: ComparedReport;
}

/** The report that one run would have given. What makes that impossible is an ERROR check in it. */
export function mergeReports(given: readonly Part[], unreadable: readonly string[] = []): ComparedReport {
  const parts = given.toSorted((a, b) => (a.report.run.shard?.index ?? 0) - (b.report.run.shard?.index ?? 0));
  const reports = parts.map(({ report }) => report);
  const errors = [
    ...unreadable.map((problem) =>
      errorCheck("unreadable", `${problem}; give reports written by --json or --report json=FILE`)
    ),
    ...shardProblems(parts).map((problem) => errorCheck("bad-path", problem)),
  ];
  const versions = new Set(reports.map(({ run }) => run.kibble));
  const mixed = versions.size > 1
    ? [`the reports come from different versions of kibble: ${[...versions].join(", ")}`]
    : [];
  const compared = reports.flatMap(({ baseline }) => baseline ?? []);
  const fixed = new Map(compared.flatMap(({ fixed }) => fixed).map((entry) => [JSON.stringify(entry), entry]));
  const leftOut = new Map(reports.flatMap(({ leftOut = [] }) => leftOut).map((page) => [JSON.stringify(page), page]));
  return {
    ...Object.assign({}, ...reports),
    version: 1,
    run: mergeFacts(reports.map(({ run }) => run)),
    warnings: [...new Set([...reports.flatMap(({ warnings }) => warnings), ...mixed])],
    checks: [...errors, ...inOrder(onceEach(reports.map(({ checks }) => checks)))],
    ...reports.some((report) => report.fixedSinceBase) &&
      { fixedSinceBase: reports.flatMap((report) => report.fixedSinceBase ?? []) },
    leftOut: leftOut.size > 0 ? [...leftOut.values()] : undefined,
    baseline: compared.length > 0 ? { fixed: [...fixed.values()] } : undefined,
  };
}

function shardProblems(parts: readonly Part[]): string[] {
  const interrupted = parts.filter(({ report }) => report.run.interrupted)
    .map(({ path }) => `${path} is from a run that was interrupted; run it again`);
  const shards = parts.flatMap(({ path, report }) => report.run.shard ? { path, ...report.run.shard } : []);
  const counts = [...new Set(shards.map(({ count }) => count))];
  if (counts.length > 1) {
    return [
      ...interrupted,
      `the reports split the run into ${counts.join(" and ")} shards; give the reports of one run`,
    ];
  }
  if (new Set(shards.flatMap(({ deal }) => deal ?? [])).size > 1) {
    return [
      ...interrupted,
      "the shards did not divide the same documents; run each on the same commit, with the same paths and flags",
    ];
  }
  const [count = 0] = counts;
  const byIndex = Map.groupBy(shards, ({ index }) => index);
  const missing = Array.from({ length: count }, (_, at) => at + 1).filter((index) => !byIndex.has(index));
  const named = clip(missing.map((index) => `${index}/${count}`).join(", "), 200);
  return [
    ...interrupted,
    ...missing.length === 0 ? [] : [
      `${missing.length === 1 ? `shard ${named} is` : `shards ${named} are`} missing; give the report of every shard`,
    ],
    ...[...byIndex].filter(([, same]) => same.length > 1).map(([index, same]) =>
      `shard ${index}/${count} is given more than once (${same.map(({ path }) => path).join(", ")}); drop the duplicate`
    ),
  ];
}

function errorCheck(reason: FaultReason, detail: string): Check {
  const findings = [{ status: "ERROR" as const, reason, detail }];
  return { repo: "merge", kind: "repository", status: "ERROR", seconds: 0, detail, findings };
}

function mergeFacts(runs: readonly RunFacts[]): RunFacts {
  const used = runs.filter(({ runtime }) => runtime !== "none");
  const timed = runs.flatMap(({ seconds }) => seconds ?? []);
  return {
    ...Object.assign({ kibble: VERSION, network: "open" }, ...runs),
    runtime: [...new Set(used.map(({ runtime }) => runtime))].join(", ") || "none",
    clean: used.every(({ clean }) => clean),
    seconds: timed.length > 0 ? Math.max(...timed) : undefined,
    empty: runs.length > 0 && runs.every(({ empty }) => empty) || undefined,
    phases: undefined,
    shard: undefined,
    interrupted: undefined,
  };
}

/** Of one check's results the worst is kept, but a PASS beats a PASS-BUILD: some example did show that it runs. */
const KEPT_FIRST: readonly Status[] = [
  ...STATUSES.filter((s) => s !== "PASS-BUILD" && s !== "SKIP"),
  "PASS-BUILD",
  "SKIP",
];

/** Every shard runs the install that its documents need. Checks within one report are never duplicates. */
function onceEach(reports: readonly (readonly Check[])[]): Check[] {
  const kept = new Map<string, Check>();
  for (const checks of reports) {
    for (const [identity, same] of Map.groupBy(checks, identityOf)) {
      same.forEach((check, nth) => {
        const rival = kept.get(identity + nth);
        if (!rival || KEPT_FIRST.indexOf(check.status) < KEPT_FIRST.indexOf(rival.status)) {
          kept.set(identity + nth, check);
        }
      });
    }
  }
  return [...kept.values()];
}

function identityOf(check: Check): string {
  const { kind, doc, line, module, detail, findings } = check;
  // The other kinds may cover other documents in each shard, so they are the same only when they say the same.
  const said = kind === "example" || isInstall(kind) ? [module] : [detail, findings];
  return JSON.stringify([repositoryOf(check), kind, doc, line, said]);
}

/** By repository: errors, installs, examples, then drift, each with the README first. */
function inOrder(checks: readonly Check[]): Check[] {
  const stage = ({ kind }: Check) => kind === "repository" ? 0 : isInstall(kind) ? 1 : kind === "example" ? 2 : 3;
  const name = ({ doc = "" }: Check) => /^readme[^/]*$/i.test(doc) ? "" : doc;
  const byName = (a: Check, b: Check) => name(a) < name(b) ? -1 : name(a) > name(b) ? 1 : (a.line ?? 0) - (b.line ?? 0);
  return [...Map.groupBy(checks, repositoryOf).values()]
    .flatMap((own) => own.sort((a, b) => stage(a) - stage(b) || (stage(a) === 3 ? 0 : byName(a, b))));
}
