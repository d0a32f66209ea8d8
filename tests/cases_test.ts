// The acceptance cases (see cases/README.md). A broken case holds when its fault is reported on the right line, nothing
// else is, and it is clean once fixed. A healthy one holds when nothing is reported.
import assert from "node:assert/strict";
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { isAlarm } from "../lib/judge/result.ts";
import { ROOT, runKibble } from "./support/kibble.ts";
import { initRepo, makeFolder } from "./support/repo.ts";

const CASES = join(ROOT, "tests/cases");
const ENGINES = ["podman", "docker"];

const names = readdirSync(CASES).filter((name) => existsSync(join(CASES, name, "case.json"))).sort();

for (const [index, name] of names.entries()) {
  const engine = ENGINES[index % ENGINES.length];
  const spec = JSON.parse(readFileSync(join(CASES, name, "case.json"), "utf8"));
  Deno.test(`case ${name}, on ${engine}`, async () => {
    const runs = [expectClean(checkOut(name, spec.origin, spec.fix), engine, spec)];
    if (spec.caught.length > 0) runs.push(expectCaught(checkOut(name, spec.origin), engine, spec));
    for (const run of await Promise.allSettled(runs)) if (run.status === "rejected") throw run.reason;
  });
}

function checkOut(name, origin, edits = []) {
  const repo = makeFolder({}, basename(origin, ".git"));
  cpSync(join(CASES, name, "repo"), repo, { recursive: true });
  for (const { file, mode, find, replace } of edits) {
    const path = join(repo, file);
    if (mode) chmodSync(path, parseInt(mode, 8));
    else writeFileSync(path, readFileSync(path, "utf8").replace(find, () => replace));
  }
  return initRepo(repo, origin);
}

/** The numbers of the lines that hold one of a place's texts. */
function linesOf(repo, { doc, at }) {
  return readFileSync(join(repo, doc), "utf8").split("\n")
    .flatMap((line, index) => [at].flat().some((text) => line.includes(text)) ? [index + 1] : []);
}

function describe(findings) {
  return findings.map(({ status, doc, line, detail }) => `${status} ${doc}:${line} ${detail}`);
}

async function check(repo, engine, maySuspect) {
  const { code, report: { checks } } = await runKibble(["--json", "--runtime", engine, "--network", "none", repo]);
  const counts = ({ status }) => isAlarm(status) && !(maySuspect && status === "SUSPECT");
  const findings = checks.flatMap((check) => check.findings).filter(counts);
  if (findings.length === 0) assert.deepEqual(describe(checks.filter(counts)), []);
  assert.deepEqual(describe(findings.filter(({ status, proof }) => status === "FAIL" && !proof)), []);
  const failed = findings.some(({ status }) => status === "FAIL" || status === "ERROR");
  assert.equal(code, failed ? 1 : 0, `exit ${code} does not fit the findings: ${describe(findings)}`);
  return { checks, findings };
}

async function expectCaught(repo, engine, { caught: faults, maySuspect }) {
  const fits = (finding, fault, statuses) =>
    statuses.includes(finding.status) && finding.detail.includes(fault.mentions ?? "") &&
    (!fault.at || finding.doc === fault.doc && linesOf(repo, fault).includes(finding.line));

  const { findings } = await check(repo, engine, maySuspect);
  for (const fault of faults) {
    const caught = findings.some((finding) => fits(finding, fault, fault.is));
    assert.ok(caught, `missed ${JSON.stringify(fault)}; reported: ${describe(findings)}`);
  }
  const others = findings.filter((finding) => !faults.some((fault) => fits(finding, fault, ["FAIL", "GAP", "DRIFT"])));
  assert.deepEqual(describe(others), []);
  const places = new Set(findings.map(({ doc, line }) => `${doc}:${line}`));
  assert.equal(places.size, findings.length, `two findings on one line: ${describe(findings)}`);
}

async function expectClean(repo, engine, { runs: places, maySuspect }) {
  const { checks, findings } = await check(repo, engine, maySuspect);
  assert.deepEqual(describe(findings), []);
  for (const place of places) {
    const wanted = linesOf(repo, place);
    const passed = checks.filter(({ doc }) => doc === place.doc)
      .flatMap(({ steps = [] }) => steps.flatMap((step) => step.lines))
      .some(({ status, line, endLine }) => status === "PASS" && wanted.some((at) => line <= at && at <= endLine));
    assert.ok(passed, `did not run and pass ${JSON.stringify(place)}`);
  }
}
