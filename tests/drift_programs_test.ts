import assert from "node:assert/strict";
import { assertMarkedDrift, drift, fenced, shelf } from "./drift_support.ts";

const HELP = "Usage: tool [OPTIONS]\n\n  -w, --width N       columns\n  --quiet             say less\n" +
  "  -x, --run <cmd>...  run a command";

/** A shell program that prints its help when asked first thing, and otherwise does this. */
const program = (body, help = HELP) =>
  `#!/bin/sh\nhelp() { echo '${help}'; }\n[ "$1" = --help ] && help && exit\n${body}\n`;
const strict = (refuse) =>
  program(`for a; do case $a in -w|--width|--quiet|-x|--run|--hidden|--help) ;; -*) ${refuse}; exit 2;; esac; done`);

Deno.test("a program that ignores unknown flags: only a typo is reported", async () => {
  const readme = fenced("sh", "tool --inspect", "tool ⚑--widht 3", "tool --no-quiet", "tool --quiets", "tool --quilt");
  const { flags } = await assertMarkedDrift(readme, ["tool"], { tool: program('[ "$1" != --quilt ] || true') });
  assert.equal(flags.detail, "0 cited flags ok, 4 unverified; 1 line drifted");
  assert.equal(flags.findings[0].subject.silent, true);
});

for (const [name, refuse] of [["in another language", 'echo "Option inconnue : $a"'], ["with its usage", "help"]]) {
  Deno.test(`a program that refuses a flag ${name}`, async () => {
    await assertMarkedDrift(fenced("sh", "tool --hidden", "tool ⚑--gone"), ["tool"], { tool: strict(refuse) });
  });
}

Deno.test("a program that ignores a flag and then fails at its work has not refused it", async () => {
  const tool = program('[ "$1" = --quiet ] || [ "$1" = --width ] || { echo "nothing to release"; exit 1; }');
  await assertMarkedDrift(fenced("sh", "tool --no-git"), ["tool"], { tool });
});

Deno.test("a program that answers everything with its usage settles nothing", async () => {
  const { flags } = await assertMarkedDrift(fenced("sh", "tool --hidden"), ["tool"], { tool: program("help; exit 2") });
  assert.deepEqual([flags.status, flags.detail], ["SKIP", "1 citation unverified"]);
});

Deno.test("flags that are handed to another program are left alone", async () => {
  const wrapper = program('case $1 in --quiet) ;; -*) echo "unknown option $1"; exit 2;; esac');
  const readme = fenced("sh", "tool ls --color", "tool -x rm --force", "tool ⚑--color ls");
  await assertMarkedDrift(readme, ["tool"], { tool: wrapper });
});

Deno.test("argparse is asked past arguments that no filler satisfies, and takes abbreviations", async () => {
  const tool = `#!/usr/bin/env python3
import argparse, datetime
parser = argparse.ArgumentParser()
parser.add_argument("date", type=datetime.date.fromisoformat)
parser.add_argument("--verbose", action="store_true")
parser.add_argument("--zone", help=argparse.SUPPRESS)
parser.parse_args()
`;
  const readme = fenced("sh", "tool --verb --zone x 2024-01-01", "tool ⚑--long 2024-01-01", "tool 2024-01-01 ⚑--iso");
  await assertMarkedDrift(readme, ["tool"], { tool });
});

Deno.test("a bare flag may belong to any of the project's programs", async () => {
  const readme = "`tool` and `shelf` go together.\n\nUse the `--width` or `--dry-run` flag.\n\nUse `⚑--neither`.\n";
  await assertMarkedDrift(readme, ["tool", shelf("cobra")], { tool: strict('echo "unknown option $a"') });
});

Deno.test("a subcommand whose help never arrives keeps its name and its flags", async () => {
  const tool = program(
    'case $1 in add) echo "unknown subcommand or item $2"; exit 2;; *) echo "unknown command $1"; exit 2;; esac',
    "Usage: tool COMMAND\n\nCommands:\n  add  Add an item",
  );
  const { flags } = await assertMarkedDrift(fenced("sh", "tool add --fast", "tool ⚑put"), ["tool"], { tool });
  assert.equal(flags.detail, "0 cited flags ok, 1 subcommand ok, 1 unverified; 1 line drifted");
});

Deno.test("a program that serves or floods when probed is stopped, and nothing is reported", async () => {
  const files = { tool: program("sleep 600"), flood: program("yes") };
  await assertMarkedDrift(fenced("sh", "tool --serve", "flood --more"), ["tool", "flood"], files);
});

Deno.test("a program without help is a SKIP that says so", async () => {
  const { flags, coverage } = await drift({ "README.md": "`tool --x`", tool: "#!/bin/sh\nexit 1\n" }, ["tool"]);
  for (const check of [flags, coverage]) {
    assert.deepEqual([check.status, check.detail], ["SKIP", "tool printed no help"]);
  }
});

Deno.test("a hidden flag that works only on its own is fine", async () => {
  const tool = program('[ "$*" = --version ] && exit; echo "unknown option $1"; exit 2');
  await assertMarkedDrift(fenced("sh", "tool --version", "tool ⚑--revision"), ["tool"], { tool });
});

Deno.test("a typo of a flag that only the code spells out is found", async () => {
  const readme = fenced("sh", "tool --delay 2", "tool ⚑--dealy 2");
  const { flags } = await assertMarkedDrift(readme, ["tool"], { tool: program('[ "$1" != "--delay" ] || true') });
  assert.equal(flags.findings[0].fix.replace, "--delay");
});

Deno.test("flags after a bare argument belong to the default subcommand", async () => {
  const tool = program(
    `case "$*" in *--c[!s]*|*--z*) echo "no such option: $2"; exit 2;; esac; printf 'Usage: tool query FILE\\n\\n  --csv  as CSV\\n'`,
    "Usage: tool COMMAND\n\nCommands:\n  query  Ask a file",
  );
  await assertMarkedDrift(fenced("sh", "tool a.db --csv", "tool a.db ⚑--cvs"), ["tool"], { tool });
});

Deno.test("a command that only a later release has is not the documents' gap", async () => {
  const help = "Usage: tool COMMAND\n\nCommands:\n  push  a\n  pop  b\n  peek  c\n  rotate  d";
  const files = {
    "README.md": "`tool push`, `tool pop`",
    "vendor/tool": program("", help),
    "tool.py": "tool: push pop peek",
  };
  const { coverage } = await drift(files, ["vendor/tool"]);
  assert.deepEqual(coverage.findings.map(({ cmd }) => cmd), ["tool peek"]);
});

Deno.test("a filter that helps only at a terminal is asked at one", async () => {
  const tool =
    `#!/bin/sh\ncase $1 in --help|--quiet|"") ;; *) echo "unknown option $1"; exit 2;; esac\n[ -t 0 ] && echo '${HELP}' || cat\n`;
  await assertMarkedDrift(fenced("sh", "tool --quiet", "tool ⚑--gone"), ["tool"], { tool });
});

Deno.test("the flags of a program that the tool runs are not the tool's", async () => {
  const tool = program(
    'case "$*" in sort*) exec "$@";; *--[!hq]*) echo "unknown option in $*"; exit 2;; esac',
    "Usage: tool [OPTIONS] COMMAND\n\nOptions:\n  --quiet  say less",
  );
  const readme = fenced("sh", "tool --quiet lsblk --all", "tool sort --not-in-help", "tool ⚑--loud lsblk");
  await assertMarkedDrift(readme, ["tool"], { tool });
});
