import assert from "node:assert/strict";
import { assertMarkedDrift, drift, fenced, shelf } from "./drift_support.ts";

const lines = (...parts) => ["# shelf", "", ...parts, ""].join("\n");

const documents = {
  "command lines, also those that cannot run": lines(
    fenced(
      "sh",
      "shelf add <your-item> ⚑--cont 2",
      "sudo shelf list \\",
      "  ⚑--long | sort --reverse",
      "./bin/shelf list ⚑--wide",
      "npx shelf list ⚑--tall",
      "python3 -m shelf list ⚑--deep",
      'echo "$(shelf list ⚑--nested)"',
      "shelf list ⚑–all",
      "shelf list --format '--quoted'",
      "shelf add -5",
      "# or with ⚑--fromat, and not ls --literal",
      "cargo install shelf --locked",
      "docker run --rm shelf-image --whatever",
      "npx shelf@1.0 list --pinned",
    ),
  ),
  "synopses": lines(
    fenced(
      "",
      "shelf [options] list [-a | ⚑--every] [--format <layout>]",
      "shelf <command> [--anything]",
      "shelf list -z[output format]",
    ),
    "Run `shelf command --help`, `shelf [-v] add [⚑--times N] ITEM` or `shelf foo`.",
  ),
  "inline code and prose": lines(
    "Run `shelf list --all`, or",
    "else `shelf ⚑show`.",
    "",
    "The `⚑--limit` option cuts it short.",
    "",
    "For a preview, `remote prune ⚑--preview`.",
    "",
    "Nothing changes under ⚑--dry-rnu, and `-1` means all.",
    "",
    "When *⚑--verbose-export* is used, Shelf says more.",
    "",
    "The `--secret` flag is hidden.",
  ),
  "other programs' flags in prose": lines(
    "Pass the `--locked` flag to cargo.",
    "",
    "It works like the `--null` option elsewhere.",
    "",
    "Pipe it to `sort -r`, with the `--unique` flag.",
    "",
    "Start the model server with `--templates`.",
    "",
    "A name such as `--odd` needs care.",
    "",
    "## Building",
    "",
    "Use the `--release` flag.",
    "",
    "## Formatting",
    "",
    "Use the `--check` flag:",
    "",
    fenced("sh", "gofumpt -w ."),
    "| Option | Meaning |",
    "|-|-|",
    "| `--with-ssl` | a |",
    "| `--prefix` | b |",
    "| `--verbose` | c |",
  ),
  "what is gone, and said to be": lines(
    "The `--limit` flag was removed in 2.0.",
    "",
    "`shelf show` is now `shelf list`.",
    "",
    "There is no `--counts` option.",
    "",
    fenced("console", "$ shelf lsit", 'Error: unknown command "lsit" for "shelf"'),
    "## 2.1 See what changes in a shelf",
    "",
    "If there is no `shelf.json`, or you want to remove one:",
    "",
    fenced("sh", "shelf list ⚑--pending"),
    "## Upgrading from 1.x",
    "",
    fenced("sh", "shelf show --long"),
    "## Plugins",
    "",
    fenced("sh", "shelf dust --gently"),
  ),
  "tables, lists and headings": lines(
    "| Short | Long | Meaning |",
    "|-|-|-|",
    "| -a | --all | like `ls --almost-all` |",
    "| -f | ⚑--layout | the layout |",
    "",
    "- `-c/--count N`: how many",
    "- `⚑--colour`: paint it",
    "- `--old`: deprecated",
    "",
    "## Reference",
    "",
    "### `--verbose`",
    "",
    "### `⚑--loud`",
    "",
    "## `shelf add`",
    "",
    "- `--count`: how many",
    "- `--verbose`: say more",
    "- `⚑--dry-run`: change nothing",
    "",
    "## Commands",
    "",
    "| Command | Job |",
    "|-|-|",
    "| `add` | a |",
    "| `list` | b |",
    "| `⚑drop` | c |",
  ),
  "pasted help screens": lines(
    fenced(
      "console",
      "$ shelf --help",
      "Usage:",
      "  shelf [command]",
      "",
      "Available Commands:",
      "  add     Put an item on the shelf",
      "  list    Print the shelf",
      "  ⚑wipe    Empty the shelf",
    ),
    fenced(
      "text",
      "Usage: shelf list [flags]",
      "",
      "  -a, --all             include empty shelves, as",
      "                        --almost-all does elsewhere",
      "  -f, ⚑--style string    the layout",
    ),
    fenced("text", "shelf is ready", "-rw-r--r--  1 root  notes"),
  ),
  "a flag that a plug-in is named after": lines(
    fenced("sh", "shelf list --pdf", "shelf list ⚑--epub"),
    "See also shelf-plugin-pdf.",
  ),
};

for (const [name, readme] of Object.entries(documents)) {
  Deno.test(`citations: ${name}`, async () => {
    await assertMarkedDrift(readme, [shelf("cobra")]);
  });
}

Deno.test("citations: CRLF and a BOM change nothing", async () => {
  const readme = "\ufeff" + documents["tables, lists and headings"].replaceAll("\n", "\r\n");
  await assertMarkedDrift(readme, [shelf("cobra")]);
});

Deno.test("a finding says where the flag belongs, and a fix finds the right place on its line", async () => {
  const readme = fenced("sh", "shelf add ⚑--all x", "cat a--cuont | shelf add ⚑--cuont 2", "shelf list ⚑--layout x -a");
  const { flags } = await assertMarkedDrift(readme + "`--verbose` `--all`", [shelf("cobra")]);
  assert.deepEqual(flags.findings.map(({ detail, fix }) => [detail, fix]), [
    ["shelf add has no flag --all; it belongs to shelf list", undefined],
    [
      "shelf add has no flag --cuont; did you mean --count?",
      { find: "cat a--cuont | shelf add --cuont", replace: "cat a--cuont | shelf add --count", guess: false },
    ],
    ["shelf list has no flag --layout; perhaps --format", { find: "--layout", replace: "--format", guess: true }],
  ]);
});

Deno.test("coverage: an everyday word in prose is no mention, and another document's is", async () => {
  const readme = lines(
    "Keep a list of things, even in remote places.",
    "",
    "## Usage",
    "",
    fenced("sh", "shelf add x"),
  );
  const alone = await drift({ "README.md": readme }, [shelf("cobra")]);
  assert.deepEqual(alone.coverage.findings.map(({ status, cmd, line }) => [status, cmd, line]), [
    ["GAP", "shelf list", 5],
    ["GAP", "shelf remote", 5],
  ]);

  const files = { "docs/more.md": "Try `shelf list`.\n", "man/shelf.1": ".B shelf remote prune\n" };
  const { coverage } = await drift({ "README.md": readme, ...files }, [shelf("cobra")]);
  assert.deepEqual([coverage.status, coverage.detail], ["PASS", "4 commands documented, 3 of them not in the README"]);
});
