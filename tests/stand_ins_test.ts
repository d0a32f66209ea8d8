import { deepEqual, equal, match } from "node:assert/strict";
import { runKibble } from "./support/kibble.ts";
import { checkLibrary } from "./support/libraries.ts";
import { fence } from "./support/plan.ts";
import { makeRepo } from "./support/repo.ts";
import { verdictsIn } from "./support/results.ts";

const TALLY = `#!/bin/sh
case $1 in
  count) wc -l "$2" ;;
  list) ls "$2" ;;
  files) git ls-files --error-unmatch README.md ;;
  total) grep amount "$2" ;;
  offline) cat "$2" && ! grep -q eth /proc/net/dev ;;
  -*) echo "tally: unknown option $1" >&2; exit 2 ;;
esac
`;

Deno.test("a line that wants the reader's file is tried with a stand-in, which blames nobody", async () => {
  const cases = [
    ["$ ./tally count expenses.csv\n1204 expenses.csv", "PASS"],
    ["./tally count <notes.txt>", "PASS"],
    ["./tally count [-v] <notes.txt> [MORE ...]", "PASS"],
    ["./tally {count|list} <notes.txt>", "SKIP"],
    ["./tally [count] --lines <notes.txt>", "SKIP"],
    ["./tally list path/to/dir", "PASS"],
    ["./tally offline mine.json", "PASS"],
    ["./tally files", "PASS"],
    ["./tally total ledger.csv", "SKIP"],
    ["./tally count song.mp3", "SKIP"],
    ["./tally --lines <notes.txt>", "FAIL"],
    ["test ! -e expenses.csv", "PASS"],
  ];
  const readme = cases.map(([line], n) => `## Part ${n}\n${fence(line)}`).join("");
  const repo = makeRepo({ "README.md": readme, "tally": TALLY });
  const { report } = await runKibble(["--json", "--runtime", "podman", repo]);
  deepEqual(verdictsIn(report).map((verdict, n) => [cases[n][0], verdict.split(" ")[0]]), cases);
  const [first] = report.checks.find(({ kind }) => kind === "example").steps[0].lines;
  deepEqual([first.standIn, first.compared], [true, false]);
  match(first.assumptions[0], /stand-in .* expenses.csv/);
  equal(report.run.phases["stand-ins"] > 0, true);
});

Deno.test("a snippet that wants the reader's file gets one too, after the snippets whose names it uses", async () => {
  const files = {
    "package.json": JSON.stringify({ name: "tally", main: "index.js" }),
    "index.js": 'exports.load = (path) => JSON.parse(require("fs").readFileSync(path, "utf8"));',
  };
  const snippets = [
    'const { load } = require("tally");',
    'const mine = load("mine.json");',
    "Object.keys(mine);",
    'load("mine.json.gz");',
    'load("notes.txt");',
  ];
  const report = await checkLibrary(files, snippets.map((code) => fence(code, "js")).join(""));
  deepEqual(verdictsIn(report), ["PASS", "PASS", "PASS", "SKIP reader-input", "SKIP reader-input"]);
});

Deno.test("a watcher is seen to start, where the page verifies nothing else", async () => {
  const verdictsOf = async (body, ...lines) => {
    const repo = makeRepo({ "README.md": lines.map((line) => fence(line)).join(""), "tally": `#!/bin/sh\n${body}\n` });
    return verdictsIn((await runKibble(["--json", "--runtime", "podman", repo])).report);
  };
  const watch = "./tally --watch notes.txt", SKIP = "SKIP long-running";
  deepEqual(await verdictsOf('exec tail -f "$2"', watch, `${watch} -q`), ["PASS", SKIP]);
  deepEqual(await verdictsOf("echo crashed; exec sleep 60", watch), [SKIP]);
  deepEqual(await verdictsOf("echo usage", watch), [SKIP]);
  deepEqual(await verdictsOf(":", "./tally", watch), ["PASS", SKIP]);
});
