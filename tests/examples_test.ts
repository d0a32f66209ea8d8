import { deepEqual, equal, match } from "node:assert/strict";
import { runKibble } from "./support/kibble.ts";
import { fence } from "./support/plan.ts";
import { makeRepo } from "./support/repo.ts";
import { findingsIn, verdictsIn } from "./support/results.ts";

const OFFLINE = ["--json", "--network", "none"];
const TOOL = `#!/bin/sh
case $1 in
  --version) echo 1.0 ;;
  roll) od -An -N8 -tu8 /dev/urandom ;;
  pick) [ -t 0 ] || { echo 'stdin is not a terminal' >&2; exit 1; } ;;
  serve) exec python3 -u -m http.server "$2" ;;
  fetch) curl -s http://192.0.2.1 || echo cached ;;
  crash) echo 'bad state' >&2; exit 3 ;;
  work) echo ready; sleep 600 ;;
  *) cat "$@" ;;
esac
`;

/** Each document and the verdicts of its lines. */
const DOCUMENTS = {
  "README.md": ["# tool\n## Install" + fence("make install") + "## Use" + fence("tool Makefile"), ["PASS"]],
  "docs/pipes.md": [
    fence("false; echo ok\nfalse | cat\nyes | head -1\ntest -f nothing && echo no\necho $(nothing-here)"),
    ["FAIL hidden-failure", "FAIL hidden-failure", "PASS", "PASS", "SKIP missing-tool"],
  ],
  "docs/unruly.md": [
    fence("X=kept\nexit 4\nset -e\ncat\nsleep 600\nprintf '\\0\\377'\nexec true\ntest $X = kept -o -z \"$X\""),
    ["PASS", "FAIL exit-code", "PASS", "PASS", "TIMEOUT timeout", "PASS", "PASS", "PASS"],
  ],
  "docs/files.md": [
    "Save this as `a.txt`:" + fence("one", "") + fence("$ tool a.txt\none\n$ cat b.txt\ntwo\n$ tool b.txt\ntwo") +
    "Save this as `Makefile`:" + fence("spoiled:", "make") + fence("grep -q install Makefile || exit 1"),
    ["PASS", "PASS", "PASS", "PASS"],
  ],
  "docs/output.md": [
    fence("$ tool roll\n12345") + fence("echo new | tool") + "This prints:" + fence("old", ""),
    ["PASS", "DRIFT stale-output"],
  ],
  "docs/tabs.md": [
    fence("X=1") +
    ["One", "Two"].map((label) => `=== "${label}"\n\n    \`\`\`sh\n    mkdir made$X || exit 1\n    \`\`\`\n\n`).join(
      "",
    ) + fence("rmdir made1"),
    ["PASS", "PASS", "PASS", "PASS"],
  ],
  "docs/offline.md": [fence("$ tool fetch\nfresh") + fence("$ echo new | tool\nold"), [
    "SKIP network",
    "DRIFT stale-output",
  ]],
  "docs/offline-cache.md": [fence("$ tool fetch\ncached\n$ echo new | tool\nold"), ["PASS", "SKIP network"]],
  "docs/terminal.md": [fence("tool pick"), ["PASS"]],
  "docs/server.md": [
    fence("tool serve 8123") + fence("curl -fs localhost:8123/Makefile\ncurl -fs localhost:8124"),
    ["PASS", "PASS", "FAIL wrong-port"],
  ],
  "docs/dead-server.md": [fence("tool crash &\ncurl -f localhost:8123"), [
    "FAIL server-died",
    "SKIP depends-on-failed",
  ]],
  "docs/configured.md": [
    fence(
      "tool work\ntool given.txt made.txt\necho $GREETING <who> | grep -x 'hello you' || exit 1\nread answer && test $answer = yes || exit 1",
    ),
    ["PASS", "PASS", "PASS", "PASS"],
  ],
  "packages/cli/README.md": [fence("tool package.json"), ["PASS"]],
};

const CONFIG = `version: 1
examples:
  env: {GREETING: hello}
  substitutions: {"<who>": you}
  fixtures: [{path: given.txt, contents: given}]
  setup: [echo made > made.txt]
  steps:
    - {match: tool work, readyLog: ready}
    - {match: read answer, stdin: "yes\\n"}
    - {match: sleep 600, timeout: 1s}
`;

Deno.test("each document replays from the one install, in a session of its own", async (t) => {
  const repo = makeRepo({
    ...Object.fromEntries(Object.entries(DOCUMENTS).map(([path, [text]]) => [path, text])),
    "tool": TOOL,
    "Makefile": "install:\n\tinstall tool /usr/local/bin\n",
    "packages/cli/package.json": '{"name": "tool-cli"}',
    ".kibble.yml": CONFIG,
  }, { name: "tool" });
  const { report, code } = await runKibble([...OFFLINE, "--only", "example", repo]);
  equal(code, 1);
  deepEqual(report.checks.filter((check) => check.kind !== "example").map(({ kind, status }) => [kind, status]), [[
    "checkout-build",
    "PASS",
  ]]);
  for (const [path, [, expected]] of Object.entries(DOCUMENTS)) {
    await t.step(path, () => deepEqual(verdictsIn(report, path), expected));
  }
  match(report.checks.find((check) => check.doc === "docs/dead-server.md").findings[0].output, /bad state/);
});

Deno.test("with no install the blocks still run, and flags narrow them", async (t) => {
  const readme = fence("X=1") + fence("test $X = 1 || exit 1") + fence("Y=1") +
    fence("# mdtest: continue\ntest $Y = 1 || exit 2\nfalse\ntrue");
  const repo = makeRepo({ "README.md": readme });
  const verdicts = async (...args) =>
    verdictsIn((await runKibble([...OFFLINE, ...args])).report).map((verdict) => verdict.split(" ")[0]);
  await t.step(
    "--stop-on-first-fail",
    async () =>
      deepEqual(await verdicts("--stop-on-first-fail", repo), ["PASS", "PASS", "PASS", "PASS", "FAIL", "SKIP"]),
  );
  await t.step(
    "--isolate",
    async () => deepEqual(await verdicts("--isolate", repo), ["PASS", "SKIP", "PASS", "PASS", "FAIL", "PASS"]),
  );
  await t.step("DOC:LINE", async () => deepEqual(await verdicts(`${repo}/README.md:8`), ["PASS", "PASS"]));
});

Deno.test("a document with nothing to run needs no engine", async () => {
  const repo = makeRepo({ "README.md": fence("tool <file>") });
  const { report, code } = await runKibble(["--json", "--runtime", "docker", repo], {
    env: { DOCKER_HOST: `unix://${repo}/none.sock` },
  });
  deepEqual([code, report.run.runtime, verdictsIn(report)], [3, "none", ["SKIP placeholder"]]);
});

Deno.test("a program that is built but never put on PATH is a gap, once", async () => {
  const readme = "## Build" + fence("git clone https://github.com/acme/tool.git\ncd tool\nmake") + "## Use" +
    fence("tool Makefile\ntool tool.sh");
  const repo = makeRepo({ "README.md": readme, "tool.sh": TOOL, "Makefile": "tool:\n\tcp tool.sh tool\n" }, {
    name: "tool",
  });
  deepEqual(findingsIn((await runKibble([...OFFLINE, repo])).report), ["GAP README.md:10 unknown-command"]);
});

Deno.test("a script in the clone is not taken for something that the build made", async () => {
  const repo = makeRepo({
    "README.md": "## Build" + fence("git clone https://github.com/acme/tool.git\ncd tool\nmake") + "## Use" +
      fence("./tool Makefile"),
    "tool.sh": TOOL,
    "Makefile": "tool:\n\tcp tool.sh tool\n",
    "setup.py": 'setup(name="tool", scripts=["python/binding.py"])',
    "python/binding.py": "#!/usr/bin/env python3\nimport not_built\n",
  }, { name: "tool" });
  const { report, code } = await runKibble([...OFFLINE, repo]);
  deepEqual([code, report.checks[0].binaries], [0, ["tool"]]);
});
