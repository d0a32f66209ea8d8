import { equal } from "node:assert/strict";
import { fence, planReadme } from "../../tests/support/plan.ts";
import { RunContext } from "../machine/context.ts";
import { DEFAULT_OPTIONS } from "../machine/options.ts";
import { noteUnreleased } from "./unreleased.ts";

const checkOf = (kind, source, line, cmd, status) => ({
  kind,
  source,
  status,
  line,
  doc: "README.md",
  steps: [{ lines: [{ line, cmd, status }] }],
  findings: status === "FAIL" ? [{ status, doc: "README.md", line, reason: "exit-code", detail: "exited 1" }] : [],
});

Deno.test("what a pinned version lacks may well be released", async () => {
  const plan = await planReadme(fence("tool"));
  const isPinned = {
    "npm i -g @acme/tool@latest": false,
    "npm i -g tool@7.0.0": true,
    'pip install "tool>=2"': false,
    "pip install tool==2": true,
    "go install example.com/tool@v1.2.0": true,
    "cargo install tool --version 1.0.0": true,
  };
  for (const [cmd, expected] of Object.entries(isPinned)) {
    const checks = [
      checkOf("npm-install", "published", 4, cmd, "PASS"),
      checkOf("example", "published", 8, "tool", "FAIL"),
    ];
    const again = () => Promise.resolve([checkOf("example", "checkout", 8, "tool", "PASS")]);
    const [, { findings }] = await noteUnreleased(checks, plan, new RunContext(DEFAULT_OPTIONS, {}), again);
    equal(findings[0].detail.includes("README.md:4 installs is too old"), expected, cmd);
  }
});
