import type { RepositoryPlan } from "../plan/plan.ts";
import { count } from "../repo/count.ts";
import { escapeRegExp, typographicFlag, undashed } from "../shell/flag_words.ts";
import { joinCitations } from "./citations/citation.ts";
import { citeBlocks } from "./citations/blocks.ts";
import { citeProse } from "./citations/prose.ts";
import { type DriftFinding, type Outcome, outcome, skipped } from "./drift_finding.ts";
import { judgeInvocation } from "./judge_invocation.ts";
import { judgeListing, judgeMention } from "./judge_listing.ts";
import { codeOf, describeProject, once } from "./project.ts";
import { fixOnLine, likelyRepair, type Repair } from "./repair.ts";
import { type CommandNode, flatten, nameOf } from "./tool.ts";
import type { Gone, Verdict } from "./verdict.ts";

/** Compares what the selected documents cite with what the programs have. Each of `tools` has a help screen. */
export async function checkFlags(plan: RepositoryPlan, tools: readonly CommandNode[]): Promise<Outcome> {
  const verdicts = await judgeCitations(plan, tools);
  const findings = toFindings(verdicts.filter((verdict) => verdict.state === "gone"), plan, tools);
  const distinct = (state: Verdict["state"], of?: Verdict["of"]) =>
    new Set(verdicts.filter((one) => one.state === state && (!of || one.of === of)).map(({ name }) => name)).size;
  const [flags, subcommands, unverified] = [
    distinct("ok", "flag"),
    distinct("ok", "subcommand"),
    distinct("unverified"),
  ];

  if (flags + subcommands + findings.length === 0) {
    return skipped(
      unverified > 0 ? `${count(unverified, "citation")} unverified` : "the documents cite no flag or subcommand",
    );
  }
  const tally = [
    `${count(flags, "cited flag")} ok`,
    ...subcommands > 0 ? [`${count(subcommands, "subcommand")} ok`] : [],
    ...unverified > 0 ? [`${unverified} unverified`] : [],
  ];
  return outcome(tally.join(", "), findings);
}

async function judgeCitations(plan: RepositoryPlan, tools: readonly CommandNode[]): Promise<Verdict[]> {
  const project = describeProject(plan, tools);
  const own = new Set(tools.map(({ words }) => words[0]));
  const { invocations, listings, mentions } = joinCitations(
    plan.documents.filter(({ selected }) => selected).flatMap((doc) => [citeBlocks(doc, own), citeProse(doc, own)]),
  );
  const verdicts = await Promise.all([
    ...invocations.map((invocation) => judgeInvocation(invocation, project)),
    ...listings.map((listing) => judgeListing(listing, project)),
    ...mentions.map(async (mention) => await judgeMention(mention, project) ?? []),
  ]);
  const plugIns = once(() => plugInsNamedIn(plan, own));
  return verdicts.flat().map((verdict) =>
    verdict.state === "gone" && plugIns().has(undashed(verdict.name)) ? { ...verdict, state: "unverified" } : verdict
  );
}

/** A package such as `tool-plugin-pdf` is likely to bring `--pdf` or `tool pdf`. This gives each `pdf` that prose names. */
function plugInsNamedIn({ documents, repository }: RepositoryPlan, programs: Iterable<string>): Set<string> {
  const names = [repository.name, ...programs, ...repository.manifests.flatMap(({ name }) => name ?? [])].map(
    escapeRegExp,
  );
  const plugIn = new RegExp(String.raw`(?<![\w/-])(?:${names.join("|")})(?:-?(?:ext|contrib|plugin))-([\w-]+)`, "gi");
  const texts = documents.flatMap(({ document }) => document.passages.map(({ text }) => text));
  return new Set(texts.flatMap((text) => [...text.matchAll(plugIn)].map(([, name]) => name)));
}

/** One finding to a line, in reading order. */
function toFindings(gone: readonly Gone[], plan: RepositoryPlan, tools: readonly CommandNode[]): DriftFinding[] {
  const cited = once(() =>
    new Set(plan.documents.flatMap(({ document }) => codeOf(document)).flatMap((line) => line.match(/[\w:-]+/g) ?? []))
  );
  const repairOf = (one: Gone) => likelyRepair(one, (word) => cited().has(word));
  // One flag can be the new name of another, but not of several.
  const rivals = Map.groupBy(
    new Map(gone.filter(({ name }) => name.length > 2).map((one) => [one.name, one])).values(),
    (one) => repairOf(one)?.word,
  );
  const likely = (one: Gone) => {
    const repair = repairOf(one);
    return repair?.guess && (rivals.get(repair.word)?.length ?? 0) > 1 ? undefined : repair;
  };
  return [...Map.groupBy(gone, ({ cited }) => cited.doc)].flatMap(([doc, inDoc]) => {
    const source = plan.repository.read(doc)?.split(/\r\n?|\n/) ?? [];
    return [...Map.groupBy(inDoc, ({ cited }) => cited.line)].toSorted(([a], [b]) => a - b).map(([line, onLine]) => {
      // Of `-t, --tick`, the long name says more.
      const first = onLine.find(({ name }) => name.length > 2) ?? onLine[0];
      return toFinding(first, source[line - 1] ?? "", tools, likely(first));
    });
  });
}

function toFinding(
  gone: Gone,
  sourceLine: string,
  tools: readonly CommandNode[],
  likely: Repair | undefined,
): DriftFinding {
  const { cited, name, node, of, refusal, anywhere } = gone;
  const typographic = typographicFlag(name) !== undefined;
  const owners = tools.flatMap(flatten).filter((other) =>
    of === "flag" ? other.screen?.flags.has(name) : other.children.some(({ words }) => words.at(-1) === name)
  );
  // Where another command has the very name, the line may have the wrong command and not the wrong spelling.
  const repair = owners.length > 0 && likely ? likely.guess ? undefined : { ...likely, guess: true } : likely;
  const fix = repair && fixOnLine(sourceLine, name, repair);

  const clauses = [typographic ? `${name} starts with a typographic dash` : `${nameOf(node)} has no ${of} ${name}`];
  if (owners.length > 0) clauses.push(`it belongs to ${owners.slice(0, 3).map(nameOf).join(", ")}`);
  if (repair) clauses.push(repair.guess ? `perhaps ${repair.word}` : `did you mean ${repair.word}?`);
  return {
    status: "DRIFT",
    doc: cited.doc,
    line: cited.line,
    reason: typographic ? "typography" : `unknown-${of}`,
    detail: clauses.join("; "),
    cmd: cited.text.trim(),
    ...refusal?.line && { output: refusal.line },
    ...fix && { fix },
    subject: {
      command: nameOf(node),
      name,
      ...anywhere && { anywhere },
      ...!refusal && { silent: true },
      ...repair && { repair: repair.word },
    },
  };
}
