// Reruns the projects of corpus/repos.tsv, and fails when a count moves. See docs/accuracy.md.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { DEFAULT_OPTIONS } from "../../lib/machine/options.ts";
import { planPaths } from "../../lib/check/plan_paths.ts";
import type { Report } from "../../lib/judge/result.ts";
import { chooseFaults, isCaught, plant } from "./faults.ts";
import { formatPins, measure, movement, parsePins, type Pin } from "./pins.ts";

const ROOT = join(import.meta.dirname!, "../..");
const PINS = join(ROOT, "corpus/repos.tsv");

const { values: flags, positionals: wanted } = parseArgs({
  args: Deno.args,
  allowPositionals: true,
  options: {
    trees: { type: "string", default: join(ROOT, ".tools/corpus") },
    update: { type: "boolean" },
    plant: { type: "boolean" },
  },
});

function checkOut({ repo, commit }: Pin): string {
  const tree = join(flags.trees, basename(repo));
  const git = (...args: string[]) => execFileSync("git", args, { encoding: "utf8" }).trim();
  if (!existsSync(tree)) git("clone", "--quiet", "--filter=blob:none", `https://github.com/${repo}.git`, tree);
  if (git("-C", tree, "rev-parse", "HEAD") !== commit) git("-C", tree, "checkout", "--quiet", "--force", commit);
  return tree;
}

/** Only installs have a network, and only the pinned kinds run, so that nothing but package registries is contacted. */
async function check(pin: Pin, path: string): Promise<Report> {
  const only = `${pin.installs === "first" ? "" : `${pin.installs},`}example,flag-check,doc-coverage`;
  const args = [
    "--json",
    "--cache",
    "--network",
    "install",
    "--only",
    only,
    "--source",
    pin.source,
    "--timeout",
    "20m",
    path,
  ];
  const { stdout } = await new Deno.Command(join(ROOT, "scripts/kibble"), { args }).output();
  return JSON.parse(new TextDecoder().decode(stdout));
}

async function recount(pin: Pin): Promise<Pin> {
  const tree = checkOut(pin);
  const report = await check(pin, tree);
  await Deno.writeTextFile(`${tree}.json`, JSON.stringify(report));
  const now = measure(pin, report);
  console.log(`${pin.repo}: ${movement(pin, now) ?? "as pinned"}`);
  return now;
}

/** Plants each fault alone, and returns whether each was caught. */
async function plantFaults(pin: Pin): Promise<boolean[]> {
  const tree = checkOut(pin);
  if (!existsSync(`${tree}.json`)) await recount(pin);
  const [plan] = (await planPaths([tree], DEFAULT_OPTIONS)).plans;
  const doc = plan.documents[0].document.path;
  const readme = join(tree, doc);
  const text = await Deno.readTextFile(readme);
  const results: boolean[] = [];
  for (const fault of chooseFaults(plan, JSON.parse(await Deno.readTextFile(`${tree}.json`)))) {
    await Deno.writeTextFile(readme, plant(text, fault));
    const report = await check(pin, readme).finally(() => Deno.writeTextFile(readme, text));
    results.push(isCaught(fault, doc, report));
    console.log(
      `${pin.repo} ${doc}:${fault.line} ${fault.kind}: ${results.at(-1) ? "caught" : `MISSED ${fault.replace}`}`,
    );
  }
  return results;
}

const pins = parsePins(await Deno.readTextFile(PINS));
const chosen = pins.filter(({ repo }) => wanted.length === 0 || wanted.includes(basename(repo)));
if (chosen.length === 0) throw new Error(`None of ${wanted.join(", ")} is in corpus/repos.tsv`);

if (flags.plant) {
  const results: boolean[] = [];
  for (const pin of chosen) results.push(...await plantFaults(pin));
  console.log(`${results.filter(Boolean).length} of ${results.length} planted faults caught`);
} else {
  for (const pin of chosen) {
    const now = await recount(pin);
    if (!flags.update && movement(pin, now)) Deno.exitCode = 1;
    if (!flags.update) continue;
    const latest = parsePins(Deno.readTextFileSync(PINS));
    Deno.writeTextFileSync(PINS, formatPins(latest.map((other) => other.repo === pin.repo ? now : other)));
  }
}
