import assert from "node:assert/strict";
import * as fc from "fast-check";
import { findingBlock, parseFindings } from "./findings.ts";

Deno.test("findings: any details come back as they were, and never start a finding", () => {
  const line = fc.oneof(
    fc.constantFrom("## Finding: x", "\\## Finding: x", "- severity: low", "- url: y"),
    fc.string(),
  );
  const details = fc.array(line).map((lines) => lines.join("\n").trim());
  const finding = details.map((details) => ({ title: "Cart", severity: "high", url: "/cart", details }));
  fc.assert(
    fc.property(fc.array(finding), (all) => assert.deepEqual(parseFindings(all.map(findingBlock).join("")), all)),
    { seed: 1 },
  );
});

Deno.test("findings: a driver's own block may leave fields out", () => {
  assert.deepEqual(parseFindings("Notes\n## finding: Cart\n\n- Severity: awful\nIt is empty."), [
    { title: "Cart", severity: "medium", url: "", details: "It is empty." },
  ]);
});
