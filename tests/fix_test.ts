import { deepEqual, equal, match } from "node:assert/strict";
import { readFileSync } from "node:fs";
import { runKibble } from "./support/kibble.ts";
import { git, makeRepo, writeFiles } from "./support/repo.ts";

const TOOL = `#!/usr/bin/env python3
import argparse
parser = argparse.ArgumentParser(prog="tool", allow_abbrev=False)
parser.add_argument("--width", type=int)
parser.add_argument("--limit", type=int)
parser.add_argument("--min", type=int)
parser.parse_args()
print("\`\`\`")
print("today")
`;

/** The last line's repair is certain too, but the line would still fail. */
const readme = ({ dash = "–", space = " ", table = "--widht", shown = ["yesterday"] } = {}) =>
  "\uFEFF" + [
    ...["## Install", "```sh", "make install", "```", "## Use", "```sh"],
    ...[`tool ${dash}width 3`, `tool --limit 1 \\${space}`, "  --min 2", "tool -n 2", "tool –min many", "```"],
    ...["> ```console", "> $ tool", ...shown.map((line) => `> ${line}`), "> ```", ""],
    ...["| Option | Meaning |", "|---|---|", `| \`${table}\` | columns |`, "| `--limit` | most |"],
  ].join("\r\n");

const project = () =>
  makeRepo({ "README.md": readme(), "tool": TOOL, "Makefile": "install:\n\tinstall tool /usr/local/bin\n" }, {
    name: "tool",
  });
const textOf = (repo) => readFileSync(`${repo}/README.md`, "utf8");
const MENDED = { dash: "--", space: "", table: "--width" };

Deno.test("--fix writes what is certain and proven, and no other byte", async () => {
  const repo = project();
  const { report, stderr, code } = await runKibble(["--fix", "--json", "--network", "none", repo]);
  equal(textOf(repo), readme(MENDED));
  deepEqual(
    report.checks.flatMap((check) => check.findings).filter(({ fix }) => fix?.applied).map(({ line }) => line),
    [7, 8, 20],
  );
  match(stderr, /README.md:11 is left as it is: with the repair it did not pass/);
  equal(code, 1);
});

Deno.test("--diff writes nothing, and git takes its patch", async () => {
  const repo = project();
  const { stdout } = await runKibble(["--diff", "--fix=output", "--network", "none", repo]);
  equal(textOf(repo), readme());
  writeFiles(repo, { "fix.patch": stdout });
  git(repo, "apply", "--whitespace=nowarn", "fix.patch");
  equal(textOf(repo), readme({ ...MENDED, shown: ["    ```", "today"] }));
});
