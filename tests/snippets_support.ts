import assert from "node:assert/strict";
import { runKibble } from "./support/kibble.ts";
import { type Files, makeRepo } from "./support/repo.ts";

/**
 * A block and what should come of it: a status, with a reason where there is one. In a block that is at fault, `@`
 * at the end of a line marks the line to blame.
 */
export type Example = readonly [expected: string, label: string, code: string, lead?: string];

/** Checks a README made of the examples, with no network, and compares each block's verdict. */
export async function expectVerdicts(files: Files, examples: readonly Example[], flags: readonly string[] = []) {
  const blocks = examples.map(([, label, code, lead = "Next."]) => `${lead}\n\n\`\`\`${label}\n${code}\n\`\`\`\n`);
  const marked = `# tally\n\n${blocks.join("\n")}`;
  const repo = makeRepo({ ...files, "README.md": marked.replace(/@$/gm, "") }, { name: "tally" });
  const { report } = await runKibble(["--json", "--network", "none", "--only", "example", ...flags, repo]);
  const check = report.checks.find(({ kind }) => kind === "example");
  assert.ok(check?.steps, JSON.stringify(report.checks));
  const lines = check.steps.flatMap((step) => step.lines);
  const expected = examples.map(([verdict]) => verdict).filter(Boolean);
  const account = lines.map(({ line, status, reason, detail, output, assumptions = [] }, at) =>
    [status, reason].join(" ").trim() === expected[at]
      ? ""
      : `${line}: ${status} ${reason} ${detail} ${assumptions}\n${output}\n`
  ).join("");
  assert.deepEqual(
    lines.map(({ status, reason }) => [status, reason].join(" ").trim()),
    expected,
    account || undefined,
  );
  const blamed = marked.split("\n").flatMap((text, at) => text.endsWith("@") ? at + 1 : []);
  assert.deepEqual(check.findings.map(({ line }) => line), blamed);
  return { lines, findings: check.findings };
}

export const PYTHON_TALLY: Files = {
  "pyproject.toml": '[project]\nname = "tally"\nversion = "1.0"\n',
  "tally/__init__.py": `on_windows = None


def plugin(name):
    return {}[name]


class Invalid(Exception):
    pass


def validate(data):
    raise Invalid("name is needed")


def total(numbers, start=0):
    return sum(numbers, start)


class Counter:
    def __init__(self):
        self.seen = []

    def add(self, item):
        if item in self.seen:
            raise ValueError("already counted")
        self.seen.append(item)
        return len(self.seen)
`,
};
