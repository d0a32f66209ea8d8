import assert from "node:assert/strict";
import { exitCode } from "../judge/outcome.ts";
import { mergeReports } from "./merge.ts";
import { broken, example, install, pass, reportOf, skip } from "./testdata/reports.ts";

const shard = (index, checks, run = {}) => ({
  path: `${index}.json`,
  report: reportOf(checks, { shard: { index, count: 2 }, ...run }),
});
const readme = example([pass(1, "a")]);
const guide = (line) => example([line], { doc: "docs/guide.md" });
const exit = (...parts) => exitCode(mergeReports(parts), { strict: false });

Deno.test("merge: what several shards ran appears once, in one run's order", () => {
  const coverage = install({ kind: "doc-coverage" });
  const merged = mergeReports([
    shard(2, [install(), readme, coverage]),
    shard(1, [install(), guide(pass(1, "b")), coverage]),
  ]);
  assert.deepEqual(merged.checks, [install(), readme, guide(pass(1, "b")), coverage]);
  assert.equal(merged.run.shard, undefined);
});

Deno.test("merge: an install keeps its worst result, but an example's success settles a PASS-BUILD", () => {
  const merged = (a, b) =>
    mergeReports([shard(1, [install({ status: a })]), shard(2, [install({ status: b })])]).checks[0].status;
  assert.deepEqual([merged("PASS", "FAIL"), merged("PASS-BUILD", "PASS"), merged("SKIP", "PASS-BUILD")], [
    "FAIL",
    "PASS",
    "PASS-BUILD",
  ]);
});

Deno.test("merge: exits as one run would", () => {
  const empty = (index) => shard(index, [], { empty: true, runtime: "none", clean: false });
  assert.equal(exit(shard(1, [readme]), shard(2, [guide(skip(1, "b"))])), 0);
  assert.equal(exit(shard(1, [readme]), shard(2, [guide(broken(1, "b"))])), 1);
  assert.equal(exit(shard(1, [guide(skip(1, "b"))]), empty(2)), 3);
  assert.equal(exit(empty(1), empty(2)), 0);
  assert.equal(mergeReports([shard(1, [readme]), empty(2)]).run.clean, true);
});

const faults = {
  "shard 2/2 is missing": [shard(1, [readme])],
  "shard 1/2 is given more than once": [shard(1, [readme]), shard(1, [readme]), shard(2, [])],
  "did not divide the same": [1, 2].map((index) =>
    shard(index, [readme], { shard: { index, count: 2, deal: `${index}` } })
  ),
  "into 2 and 3 shards": [shard(1, [readme]), shard(2, [], { shard: { index: 2, count: 3 } })],
  "2.json is from a run that was interrupted": [shard(1, [readme]), shard(2, [], { interrupted: true })],
};
for (const [message, parts] of Object.entries(faults)) {
  Deno.test(`merge: ${message}`, () => {
    assert.ok(mergeReports(parts).checks[0].findings[0].detail.includes(message));
    assert.equal(exit(...parts), 1);
  });
}
