// The acceptance cases (see ../cases/README.md). A broken case holds when its fault is reported on the right line, nothing
// else is, and it is clean once fixed. A healthy one holds when nothing is reported.
import assert from "node:assert/strict";
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { isAlarm } from "../../lib/judge/result.ts";
import { ROOT } from "./kibble.ts";
import { initRepo, makeFolder } from "./repo.ts";

const FOLDER = join(ROOT, "tests/cases");

/** Each is checked `as it stands`, and a broken one also once `fixed`. */
export const CASES = readdirSync(FOLDER).filter((name) => existsSync(join(FOLDER, name, "case.json"))).sort()
  .map((name) => {
    const spec = JSON.parse(readFileSync(join(FOLDER, name, "case.json"), "utf8"));
    return { name, ...spec, states: spec.caught.length > 0 ? ["as it stands", "fixed"] : ["as it stands"] };
  });

export function checkOut({ name, origin, fix }, state) {
  const repo = makeFolder({}, basename(origin, ".git"));
  cpSync(join(FOLDER, name, "repo"), repo, { recursive: true });
  for (const { file, mode, find, replace } of state === "fixed" ? fix : []) {
    const path = join(repo, file);
    if (mode) chmodSync(path, parseInt(mode, 8));
    else writeFileSync(path, readFileSync(path, "utf8").replace(find, () => replace));
  }
  return initRepo(repo, origin);
}

export function assertHolds(spec, state, repo, { code, report: { checks } }) {
  const counts = ({ status }) => isAlarm(status) && !(spec.maySuspect && status === "SUSPECT");
  const findings = checks.flatMap((check) => check.findings).filter(counts);
  if (findings.length === 0) assert.deepEqual(describe(checks.filter(counts)), []);
  assert.deepEqual(describe(findings.filter(({ status, proof }) => status === "FAIL" && !proof)), []);
  const failed = findings.some(({ status }) => status === "FAIL" || status === "ERROR");
  assert.equal(code, failed ? 1 : 0, `exit ${code} does not fit the findings: ${describe(findings)}`);
  if (state === spec.states.at(-1)) assertClean(repo, checks, findings, spec.runs);
  else assertCaught(repo, findings, spec.caught);
}

/** The numbers of the lines that hold one of a place's texts. */
function linesOf(repo, { doc, at }) {
  return readFileSync(join(repo, doc), "utf8").split("\n")
    .flatMap((line, index) => [at].flat().some((text) => line.includes(text)) ? [index + 1] : []);
}

function describe(findings) {
  return findings.map(({ status, doc, line, detail }) => `${status} ${doc}:${line} ${detail}`);
}

function assertCaught(repo, findings, faults) {
  const fits = (finding, fault, statuses) =>
    statuses.includes(finding.status) && finding.detail.includes(fault.mentions ?? "") &&
    (!fault.at || finding.doc === fault.doc && linesOf(repo, fault).includes(finding.line));

  for (const fault of faults) {
    const caught = findings.some((finding) => fits(finding, fault, fault.is));
    assert.ok(caught, `missed ${JSON.stringify(fault)}; reported: ${describe(findings)}`);
  }
  const others = findings.filter((finding) => !faults.some((fault) => fits(finding, fault, ["FAIL", "GAP", "DRIFT"])));
  assert.deepEqual(describe(others), []);
  const places = new Set(findings.map(({ doc, line }) => `${doc}:${line}`));
  assert.equal(places.size, findings.length, `two findings on one line: ${describe(findings)}`);
}

function assertClean(repo, checks, findings, places) {
  assert.deepEqual(describe(findings), []);
  for (const place of places) {
    const wanted = linesOf(repo, place);
    const passed = checks.filter(({ doc }) => doc === place.doc)
      .flatMap(({ steps = [] }) => steps.flatMap((step) => step.lines))
      .some(({ status, line, endLine }) => status === "PASS" && wanted.some((at) => line <= at && at <= endLine));
    assert.ok(passed, `did not run and pass ${JSON.stringify(place)}`);
  }
}
