import { fence } from "../../../tests/support/plan.ts";
import { testReferences } from "../../../tests/support/references.ts";

const files = {
  ".pre-commit-hooks.yaml": "- id: tool-check\n  entry: tool",
  "action.yml": "inputs:\n  max-width: {}\nruns:\n  using: node20",
};
const hooks = (text, name = "tool") => fence(`- repo: https://github.com/acme/${name}.git\n  hooks:\n${text}`, "yaml");
const step = (text, name = "tool") => fence(`steps:\n- uses: acme/${name}@v1\n  with:\n    ${text}`, "yaml");

testReferences("the project's hooks and inputs", { files }, {
  finds: [
    [hooks("  - id: tool-chek"), "5 .pre-commit-hooks.yaml has no hook tool-chek; perhaps tool-check"],
    [hooks("  - id: tool-check\n  - args: [-v]"), "6 pre-commit refuses a hook with no id"],
    [step("max_width: 80"), "6 action.yml has no input max_width; perhaps max-width"],
  ],
  leaves: [
    hooks("  - id: tool-check\n    args: [-v]"),
    hooks("  - id: tool-chek", "other"),
    hooks("  - id: <hook>\n  - ..."),
    step("Max-Width: 80"),
    step("max_width: 80", "tool/setup"),
    step("<input>: 1"),
    fence("repo:\n  toString: a\nuses:\n  toString: a", "yaml"),
    fence("a: &a\n  b: *a", "yaml"),
  ],
});
