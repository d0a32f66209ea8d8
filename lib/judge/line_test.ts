import { deepStrictEqual, equal } from "node:assert/strict";
import { judgeReadme, lastVerdict } from "../../tests/support/judge.ts";
import { fence } from "../../tests/support/plan.ts";

const NO_FILE = (path) => ({ stderr: `tool: ${path}: No such file or directory`, absent: [path] });
const NO_PROGRAM = (name) => ({ code: 127, stderr: `bash: ${name}: command not found`, notFound: [name] });
const SERVER = { id: 1, line: 3, running: true, ports: [7311], log: "up" };
const REFUSED = { code: 7, stderr: "curl: (7) Failed to connect to localhost port 7131" };

/** For each diagnosis: the document, what its lines did, the last line's verdict, and what else is around. */
const CASES = {
  "failures that the exit code hides": [
    ["false; echo ok", { failures: [{ command: "false", code: 1 }] }, "FAIL hidden-failure"],
    ["false | cat", { pipelines: [[1, 0]] }, "FAIL hidden-failure"],
    ["chage -l joe | tool", { code: 0, pipelines: [[1, 0]], stderr: "no joe" }, "SKIP reader-input"],
    ["chage --lst joe | tool", { code: 0, pipelines: [[1, 0]], stderr: "what is --lst" }, "FAIL hidden-failure"],
    ["jq . a.json | tool", { code: 0, pipelines: [[5, 0]], stderr: "bad" }, "FAIL hidden-failure", {
      files: { "a.json": "{" },
    }],
    ["meson wrap install tool", {
      stderr: "Subprojects dir not found",
      accesses: [{ call: "stat", errno: 2, target: "/work/tool/subprojects" }],
    }, "SUSPECT exit-code"],
    [
      fence("$ tool 1,5\none and a half", "console"),
      { stderr: "bad number\nUsage: tool N\n$ tool 1,5\none and a half" },
      "FAIL exit-code",
    ],
    ["yes | head -1", { pipelines: [[141, 0]] }, "PASS"],
    ["tool | head -1", { code: 0, pipelines: [[1, 0]], stderr: "BrokenPipeError: [Errno 32]" }, "PASS"],
    ["tool x | head -1", { code: 0, pipelines: [[1, 0]], stderr: "tool: bad x" }, "FAIL hidden-failure"],
    ["false | cat || true", { pipelines: [[1, 0]] }, "PASS"],
    ["tool a > b && diff a b", { stderr: "tool: bad a" }, "FAIL exit-code"],
    ["tool a | sort; tool b | grep x", { code: 1, pipelines: [[0, 1]] }, "PASS"],
    ["git grep x", { code: 1 }, "PASS"],
    [
      fence("$ tool deploy\n? Enter a version: 1.0.0\nDeploying 1.0.0", "console"),
      { stderr: "no version" },
      "SUSPECT exit-code",
    ],
    ["tool", {
      stderr: "no project in this Git repository",
      accesses: [{ call: "stat", errno: 2, target: "/work/tool/.git" }],
    }, "SKIP needs-git-history"],
    ["git commit -m x", { code: 1, stdout: "nothing to commit" }, "SUSPECT exit-code"],
    ["tool | xargs grep x", { code: 123, pipelines: [[0, 123]] }, "PASS"],
    ["tool | grep x", { code: 1, pipelines: [[0, 1]] }, "PASS"],
    ["test -f x && tool", { code: 1 }, "PASS"],
    ["tool x", { code: 0, stderr: 'Error: unknown unit "x"' }, "FAIL error-output"],
    ["tool x", { stdout: "Error: connection refused" }, "PASS"],
    ["tool x", { code: 0, stderr: "scanned, 0 errors" }, "PASS"],
  ],
  "a server on a port that another still holds": [
    ["tool serve", { end: "timeout", stderr: "Running on http://127.0.0.1:7311", jobs: [SERVER] }, "SKIP alternative"],
    ["tool tail", { end: "timeout", stderr: "connected to localhost:7311", jobs: [SERVER] }, "TIMEOUT timeout"],
  ],
  "words that only sound like a refused flag or subcommand": [
    ["tool --count N", { stderr: "Invalid value for option '--count': 'N' is not an int" }, "SKIP placeholder"],
    ["tool run eslint", { stderr: "Command not found: eslint" }, "SKIP missing-tool"],
    [fence("$ tool build\n>>> Building", "console"), { stdout: ">>> Building\n", stderr: "no" }, "SUSPECT exit-code"],
  ],
  "a slip for the project's program, on a line that cannot pass anyway": [
    ["tool run\ntooll a.txt", [{}, NO_PROGRAM("tooll")], "FAIL unknown-command"],
    ["See also tools." + fence("tool run\ntools a.txt"), [{}, NO_PROGRAM("tools")], "SKIP missing-tool"],
  ],
  "a browser or a model that another page's step downloads": [
    [
      "tool shoot",
      { stderr: "It doesn't exist at /root/.cache/browsers/12/chrome\nRun: tool install" },
      "SKIP missing-tool",
    ],
  ],
  "a watcher that was stopped": [
    ["tool src", { end: "timeout", wasWatching: true, stdout: "Found 0 errors" }, "PASS"],
    ["tool --bogus", { end: "timeout", wasWatching: true, stderr: "unknown option" }, "SKIP long-running"],
    ["tool src && tool x", { end: "timeout", wasWatching: true }, "SKIP long-running"],
  ],
  "doubts": [
    ["curl /users", { code: 3, stderr: "curl: (3) bad URL" }, "SUSPECT exit-code"],
    ["lsusb -t", { stderr: "no bus" }, "SUSPECT exit-code"],
    ["lsusb -t a.txt", { stderr: "no bus" }, "FAIL exit-code", { files: { "a.txt": "" } }],
    ['```sh title="Before v3"\ntool --old\n```', { stderr: "unknown option --old" }, "SKIP alternative"],
  ],
  "rejected usage, which no keyword excuses": [
    [
      "tool --out json /tmp/a.json",
      { stderr: "tool: error: unrecognized arguments: /tmp/a.json", absent: ["/tmp/a.json"] },
      "FAIL exit-code",
    ],
    ["tool credentials", { stderr: 'Error: unknown command "credentials" for "tool"' }, "FAIL unknown-subcommand"],
    [
      "tool --netwrk photo.jpg",
      { stderr: "error: unexpected argument '--netwrk' found", absent: ["photo.jpg"] },
      "FAIL unknown-flag",
    ],
    [
      "It exits with status 1 on findings:" + fence("tool -n 2"),
      { stderr: "flag provided but not defined: -n" },
      "FAIL unknown-flag",
    ],
  ],
  "a missing program": [
    ["python3 -m black", { stderr: "python3: No module named black" }, "SKIP missing-tool"],
    ["python3 -m kit.old", { stderr: "python3: No module named kit.old" }, "SUSPECT exit-code", {
      files: { "kit/new.py": "" },
    }],
    ["tool pick", { stderr: "Could not find any external picker tool." }, "SKIP missing-tool"],
    ["tool -P x", { stderr: "PCRE is not available in this build" }, "SKIP missing-tool"],
    ["tool | jq .", NO_PROGRAM("jq"), "SKIP missing-tool"],
    ["mvn install", { stdout: "error: invalid target release: 25", stderr: "\x1b[0m" }, "SKIP missing-tool"],
    ["make demo", { stderr: "make: pandoc: No such file or directory" }, "SKIP missing-tool"],
    ["tool run", NO_PROGRAM("tool"), "FAIL unknown-command", { installed: ["tl"] }],
    ["tool run", NO_PROGRAM("tool"), "SKIP depends-on-failed", { install: "failed", installed: [] }],
    ["hoster login\nhoster create\nhoster open", Array(3).fill(NO_PROGRAM("hoster")), "SKIP missing-tool", {
      installed: [],
      files: { "package.json": "{}", "hoster.yml": "" },
    }],
    [
      "wget -O /usr/local/bin/tool https://acme.dev/tool\ntool run",
      [{ stderr: "wget: unable to resolve host address" }, {}],
      "SKIP depends-on-skipped",
    ],
    [
      fence("git clone https://github.com/acme/tool\ncd tool\nnpm install") + "Then:" + fence("npm start"),
      { stderr: "Cannot find module 'left-pad'" },
      "SKIP depends-on-skipped",
      { install: "skipped", installed: [] },
    ],
    [
      "tool convert -i",
      { stderr: "tool: nothing to do", accesses: [{ call: "read", errno: 0, target: "stdin" }] },
      "SUSPECT exit-code",
    ],
    ["tool run\nhelper --go", [{}, NO_PROGRAM("helper")], "SKIP missing-tool"],
  ],
  "the network and the sandbox": [
    ["tool sync", { stderr: "dial tcp: lookup api.acme.dev: no such host" }, "SKIP network"],
    ["curl -s https://acme.dev | tool", { pipelines: [[6, 0]] }, "SKIP network"],
    [
      "curl -f https://acme.dev/x",
      { code: 22, stderr: "curl: (22) The requested URL returned error: 404" },
      "FAIL exit-code",
      { network: true },
    ],
    ["tool network", { stderr: "tool: bad network name" }, "FAIL exit-code"],
    ["tool big", { code: 137, outOfMemory: true }, "SKIP sandbox-limit"],
    ["tool big", { stderr: "write x: No space left on device" }, "SKIP sandbox-limit"],
    [
      "git diff HEAD~3",
      { code: 128, stderr: "fatal: ambiguous argument 'HEAD~3': unknown revision or path" },
      "SKIP needs-git-history",
    ],
  ],
  "a terminal, or too slow": [
    ["tool pick", { stderr: "stdin is not a terminal" }, "SKIP interactive"],
    ["tool pick", { stderr: "stdin is not a terminal", underTerminal: { end: "timeout" } }, "SKIP interactive"],
    ["tool slow", { end: "timeout" }, "TIMEOUT timeout"],
    ["tool dev", { end: "timeout", stdout: "Watching for changes" }, "SKIP long-running"],
  ],
  "a documented failure": [
    ["$ tool x\nerror: 'x' is no number", { stderr: "error: 'x' is no number" }, "PASS"],
    ["$ tool x\n42", { stderr: "error: 'x' is no number" }, "FAIL exit-code"],
    ["$ tool x\n42", { stdout: "42\n", stderr: "panic: oh no" }, "FAIL exit-code"],
    ["This exits with code 3:" + fence("tool x"), { code: 3, stderr: "found 2" }, "PASS"],
    [
      "This exits with code 1:" + fence("tool x"),
      { stderr: "Traceback (most recent call last):\nKeyError: 1" },
      "FAIL exit-code",
    ],
    ["This exits with code 1:" + fence("tool x"), { code: 2, stderr: "bad x" }, "FAIL exit-code"],
    ["This returns the top 1:" + fence("tool x"), { stderr: "bad x" }, "FAIL exit-code"],
    ["$ tool x\nthe word 'x' is too short here", { stderr: "tool: the word x is too short" }, "DRIFT stale-output"],
    ["tool x; echo $?", { failures: [{ command: "tool x", code: 1 }] }, "PASS"],
    ["<!-- kibble: nonzero-ok -->" + fence("tool x"), { stderr: "bad" }, "PASS"],
  ],
  "whose file is missing": [
    ["tool convert photo.jpg", NO_FILE("photo.jpg"), "SKIP reader-input"],
    ["tool a photo.jpg\ntool b photo.jpg", [NO_FILE("photo.jpg"), NO_FILE("photo.jpg")], "SKIP reader-input"],
    ["tool src/app.js", NO_FILE("src/app.js"), "SKIP reader-input", { files: { "src/main.js": "" } }],
    ["tool run examples/demo.yaml", NO_FILE("examples/demo.yaml"), "GAP missing-file"],
    [
      "tool new --template basic",
      { stderr: "template 'basic' not found", absent: ["new", "basic"] },
      "SUSPECT exit-code",
    ],
    ["tool README.md page.html", { stderr: "theme not found", absent: ["page.html"] }, "FAIL exit-code"],
    ["tool README.md site/page.html", NO_FILE("site/page.html"), "GAP missing-file"],
    [
      "tool rows pets.db dogs",
      { stderr: "no such table: dogs", absent: ["pets.db"], empty: ["pets.db"] },
      "SKIP reader-input",
    ],
    ["tool load pets.dat:csv", { stderr: "No such file or directory: 'pets.dat'" }, "SKIP reader-input"],
    ["tool paint red", { stderr: "Could not find colour red" }, "SUSPECT exit-code"],
    ["tool new garden\ncd garden", [{}, NO_FILE("garden")], "GAP missing-file"],
    ["cd garden", NO_FILE("garden"), "SKIP reader-input"],
    ["tool > input.txt\ntool inpput.txt", [{}, NO_FILE("inpput.txt")], "GAP missing-file"],
    ["tool > a.json\ntool b.json", [{}, NO_FILE("b.json")], "SKIP reader-input"],
    [
      "tool get server.prot",
      { stderr: "no such key: server.prot", absent: ["get", "server.prot"] },
      "SUSPECT exit-code",
    ],
    ["cp .env.example .env", NO_FILE(".env.example"), "GAP missing-file", { files: { ".env.sample": "" } }],
    ['tool "He said “hi”" photo.jpg', NO_FILE("photo.jpg"), "SKIP reader-input"],
    ["tool -tc", { stderr: "No files were searched" }, "SKIP reader-input"],
    ["tool docs", { stderr: "No files were searched" }, "FAIL exit-code", { files: { "docs/a.md": "" } }],
    ["./build/toool run", NO_FILE("build/toool"), "GAP missing-file"],
    ["tool READNE.md", NO_FILE("READNE.md"), "GAP missing-file"],
    ["cp README.md ~/.tool/x.md", {
      stderr: "cp: cannot create regular file '/root/.tool/x.md': No such file or directory",
    }, "GAP missing-file"],
    ["tool run", { stderr: "open tool.toml: no such file or directory" }, "GAP missing-file"],
    [
      "Write a `tool.toml` first." + fence("tool run"),
      { stderr: "open tool.toml: no such file or directory" },
      "SKIP reader-input",
    ],
  ],
  "a missing setting": [
    ["tool add", { stderr: "error: TOOL_DIR is not set" }, "GAP missing-setting"],
    [
      "tool add\ntool count",
      [{ stderr: "TOOL_DIR is not set" }, { stderr: "TOOL_DIR is not set" }],
      "SKIP depends-on-failed",
    ],
    ["Set `TOOL_API_KEY` first." + fence("tool add"), { stderr: "error: TOOL_API_KEY is not set" }, "SKIP credentials"],
    ["tool --max N", { stderr: "invalid int: 'N'" }, "SKIP placeholder"],
    ["DB_HOST=a\ntool $DB_PORT", [{}, { stderr: "bad port" }], "SKIP placeholder"],
    [
      "tool x",
      { stderr: "error: bad x\nTo keep the files, set the environment variable `TOOL_DIR`." },
      "FAIL exit-code",
    ],
    ["Put this in your config:" + fence("x = 1", "ini") + fence("tool x"), { stderr: "bad x" }, "SKIP reader-input"],
    ["tool $HISTFILE", { stderr: "tool: expected a file" }, "SKIP placeholder"],
  ],
  "one fault, one alarm": [
    ["tool a > x.txt\ntool b x.txt", [{ stderr: "bad a" }, { stderr: "empty input" }], "SKIP depends-on-failed"],
    ["tool a\ntool b", [{ stderr: "bad a" }, { stderr: "bad b" }], "FAIL exit-code"],
    ["tool init <name>\ntool list", { stderr: "no project found" }, "SKIP depends-on-skipped"],
    ["tool new a\ntool new a", [{}, { stderr: "a already exists" }], "SKIP alternative"],
  ],
  "a FAIL needs a proof": [
    ["false", { code: 1 }, "FAIL exit-code"],
    ["tool x", { stderr: "bad", again: {} }, "SUSPECT exit-code"],
    [fence("tool soup", ""), { stderr: "bad" }, "SUSPECT exit-code"],
    [fence("cut\npaste"), [{}, { stderr: "bad" }], "SKIP unverified"],
    ["tool login\ntool x", { stderr: "bad" }, "SUSPECT exit-code"],
    ["tool show my-group", { stderr: "cannot show my-group" }, "SKIP placeholder"],
    ["pyhton3 --version", { ...NO_PROGRAM("pyhton3"), repaired: {} }, "FAIL unknown-command"],
    ["grip README.md", NO_PROGRAM("grip"), "SKIP missing-tool"],
    ["If this fails, open an issue:" + fence("tool x"), { stderr: "bad" }, "FAIL exit-code"],
    ["Use --strict to fail on warnings:" + fence("tool x"), { stderr: "bad" }, "FAIL exit-code"],
    ["Invalid files are rejected:" + fence("tool x"), { stderr: "bad" }, "FAIL exit-code"],
    ["This will fail:" + fence("tool x"), { stderr: "bad" }, "PASS"],
  ],
  "servers": [
    ["tool serve &\ncurl localhost:7131", [{}, { ...REFUSED, jobs: [SERVER] }], "FAIL wrong-port"],
    [
      "tool serve &\ncurl localhost:7131",
      [{}, { ...REFUSED, jobs: [{ ...SERVER, running: false, ports: [] }] }],
      "FAIL server-died",
    ],
    ["curl localhost:7131", REFUSED, "SKIP missing-tool"],
  ],
  "shown output": [
    ["$ tool 90\n1m 30s", { stdout: "90s\n" }, "DRIFT stale-output"],
    ["$ tool --version\ntool 1.0", { stdout: "tool 2.0\n" }, "PASS"],
    ["$ tool find\nnotes/a.txt", { stdout: "README.md\n" }, "PASS"],
    ["$ mkdir a && tool a\n3", { stdout: "9\n" }, "DRIFT stale-output"],
    ["$ ls | tool\n3", { stdout: "9\n" }, "PASS"],
    ["It prints something like:" + fence("$ tool roll\n4"), { stdout: "6\n" }, "PASS"],
    ["<!-- kibble: exact-output -->" + fence("$ tool a\nx  y"), { stdout: "x y\n" }, "FAIL stale-output"],
  ],
};

for (const [name, cases] of Object.entries(CASES)) {
  Deno.test(name, async () => {
    const verdicts = await Promise.all(
      cases.map(async ([readme, happened, , around]) => [readme, await lastVerdict(readme, happened, around)]),
    );
    deepStrictEqual(verdicts, cases.map(([readme, , expected]) => [readme, expected]));
  });
}

Deno.test("a file that only a later step makes is the author's", async () => {
  for (
    const later of [
      fence("tool sample > seed.csv"),
      fence("tool build seed.csv"),
      "Save this as `seed.csv`:" + fence("1,2", "csv"),
    ]
  ) {
    const [first] = await judgeReadme(fence("tool load seed.csv") + later, [NO_FILE("seed.csv"), {}]);
    equal(first.status, "GAP");
  }
});

Deno.test("findings carry their repair, on the line at fault", async () => {
  for (
    const [readme, happened, line, fix, around] of [
      ["tool \\\n  –width 3", { stderr: "bad" }, 4, { find: "–width", replace: "--width" }],
      ["tool “a b” c", { stderr: "bad", repaired: {} }, 3, { find: "“a b”", replace: '"a b"' }],
      ["tool \\\n  -a 1 \\ \n  -b", NO_PROGRAM("-b"), 4, { find: "1 \\ ", replace: "1 \\" }],
      ["tool \\\n  -a\n  -b", NO_PROGRAM("-b"), 4, { find: "-a", replace: "-a \\" }],
      ["tool examples/a.yaml", NO_FILE("examples/a.yaml"), undefined, {
        find: "examples/a.yaml",
        replace: "demo/a.yaml",
      }, { files: { "demo/a.yaml": "" } }],
    ]
  ) {
    const [verdict] = await judgeReadme(readme, [happened], around);
    deepStrictEqual([verdict.line, verdict.fix], [line, fix]);
  }
});

Deno.test("a line that may need another install's extras is not at fault", async () => {
  const readme = ["pip install tool", `pip install "tool[yaml]"`, "tool --yaml"].map((line) => fence(line)).join("");
  const files = { "pyproject.toml": `[project]\nname = "tool"\nscripts = { tool = "tool:main" }\n` };
  const statusAfter = async (module, stderr) => {
    const startedFrom = { toolchain: "python", modules: [module] };
    return (await judgeReadme(readme, [{ stderr }], { files, startedFrom })).at(-1).status;
  };
  equal(await statusAfter("tool", "ModuleNotFoundError: No module named 'ruamel'"), "SKIP");
  equal(await statusAfter("tool", "error: install tool[yaml] for this"), "SKIP");
  equal(await statusAfter("tool", "error: bad yaml"), "FAIL");
  equal(await statusAfter("tool", "ModuleNotFoundError: No module named 'tool.old'"), "FAIL");
  equal(await statusAfter("tool[yaml]", "ModuleNotFoundError: No module named 'ruamel'"), "FAIL");
});

Deno.test("a crash in a file that the page showed names that line of the page", async () => {
  const readme = "Save this as `app.py`:" + fence("import tool\ntool.start()", "python") + fence("python3 app.py");
  const stderr = 'Traceback (most recent call last):\n  File "/work/app.py", line 2\n    tool.start()\nValueError: no';
  const [{ detail }] = await judgeReadme(readme, [{ stderr }]);
  equal(detail, "exited 1: ValueError: no (in the code of README.md:4)");
});

Deno.test("the repository's folder is no excuse where a variant of the line has just worked in it", async () => {
  const around = { files: { "package.json": "{}" }, startedFrom: { kind: "npm-install", modules: [] } };
  const accesses = [{ call: "open", errno: 0, target: "/work/tool/package.json" }];
  const fails = { stderr: "package.json: bad filter", accesses };
  equal(await lastVerdict("tool a, b", fails, around), "SKIP reader-input");
  equal(await lastVerdict("tool ./*", { stderr: "two files would have one name" }, around), "SUSPECT exit-code");
  equal(await lastVerdict("tool a b\ntool a, b", [{}, fails], around), "FAIL exit-code");
});

Deno.test("a name that did not resolve is seen in the trace, whatever the error says", async () => {
  const connects = (...targets) => ({
    stderr: "no luck",
    accesses: targets.map((target) => ({ call: "connect", errno: 0, target })),
  });
  equal(await lastVerdict("tool get", connects("10.0.0.2:53"), { network: true }), "SKIP network");
  equal(await lastVerdict("tool get", connects("10.0.0.2:53", "10.1.1.1:443"), { network: true }), "SUSPECT exit-code");
});

Deno.test("a usage screen proves nothing against a line that only shows flags which it lists", async () => {
  const stderr = "Usage: tool [-e FILE] [-c] COMMAND\n  -e  read it\n  -c  cascade\n";
  equal(await lastVerdict("tool -e base -c", { stderr }), "SUSPECT exit-code");
  equal(await lastVerdict("tool -e base frob", { stderr }), "FAIL exit-code");
});

Deno.test("a variable that both the text and the error name may be the reader's to set", async () => {
  const stderr = "FROB_DIR must point to a frobnicator\n";
  equal(
    await lastVerdict("Point FROB_DIR at yours, and run:\n\n```sh\ntool go\n```\n", { stderr }),
    "SUSPECT exit-code",
  );
  equal(await lastVerdict("tool go", { stderr }), "FAIL exit-code");
});

Deno.test("the same values in another order are not stale", async () => {
  equal(await lastVerdict("$ echo x | tool\n4,2", { stdout: "2,4\n" }), "PASS");
  equal(await lastVerdict("$ echo x | tool\n4,2", { stdout: "2,5\n" }), "DRIFT stale-output");
});

Deno.test("a packaged tool that asks git about the sandbox's own commit is not at fault", async () => {
  const lint = { stderr: "the message has no body", accesses: [{ call: "exec", errno: 0, target: "/usr/bin/git" }] };
  const around = { startedFrom: { kind: "pip-install", modules: [] } };
  equal(await lastVerdict("tool", lint, around), "SKIP needs-git-history");
  equal(await lastVerdict("DEBUG=1 tool", lint, around), "SKIP needs-git-history");
  const crash = { ...lint, stderr: "Traceback (most recent call last):\nTypeError: no" };
  equal(await lastVerdict("tool", crash, around), "FAIL exit-code");
  equal(await lastVerdict("git init mine\ntool", [{}, lint], around), "FAIL exit-code");
  equal(await lastVerdict("tool", lint), "FAIL exit-code");
});

Deno.test("an install of any tag but latest may fail for the registry's doing", async () => {
  const install = (name) => lastVerdict(`tool add ${name}`, { stderr: "no such version" }, { install: "installing" });
  equal(await install("tool@dev"), "SUSPECT exit-code");
  equal(await install("'tool@beta.1'"), "SUSPECT exit-code");
  equal(await install("tool@lastest"), "FAIL exit-code");
  equal(await install("tool@latest"), "FAIL exit-code");
});

Deno.test("a folder of the reader's machine that a tool looks in by itself is a lack, whatever the error's words", async () => {
  const lacking = (target) =>
    lastVerdict("tool", { stderr: `Gone("${target}")`, accesses: [{ call: "stat", errno: 2, target }] });
  equal(await lacking("/var/log/web"), "SKIP reader-input");
  for (const path of ["/usr/share/words", "/var/lib/tool/db", "/home/alice/words"]) {
    equal(await lacking(path), "FAIL exit-code");
  }
});

Deno.test("a shown file that the tool looks for in another folder leaves a doubt", async () => {
  const readme = "Save this as `tool.toml`:" + fence("a = 1", "toml") + fence("tool run");
  const missed = { call: "open", errno: 2, target: "/opt/tool/tool.toml" };
  const read = { call: "open", errno: 0, target: "/work/tool/tool.toml" };
  equal(await lastVerdict(readme, { stderr: "cannot go on", accesses: [missed] }), "SUSPECT exit-code");
  equal(await lastVerdict(readme, { stderr: "cannot go on", accesses: [missed, read] }), "FAIL exit-code");
});
