// What a line lacked is observed, so neither the words of its error nor the lack of any changes the verdict.
import { deepEqual } from "node:assert/strict";
import { runKibble } from "./support/kibble.ts";
import { fence } from "./support/plan.ts";
import { makeRepo } from "./support/repo.ts";
import { verdictsIn } from "./support/results.ts";

const LACKS = {
  "missing-tool": [
    (n) => `socket.socket(socket.AF_UNIX).connect("/run/thing${n}.sock")`,
    (n) => `socket.create_connection(("127.0.0.1", ${5400 + n}), 2)`,
    (n) => `subprocess.run(["helper${n}"]) if ${n} % 2 else shutil.which("helper${n}").upper()`,
  ],
  "sandbox-limit": [(n) => `open("/dev/gadget${n}")`],
  "credentials": [(n) => `open(os.path.expanduser("~/.thing${n}/credentials"))`],
};
const COMPLAINTS = ["", "oops", "Etwas ging schief", "E4711", "internal error, please report this bug", "giving up"];
const MISLEADING = [
  "network layout is invalid",
  "the first column is wrong",
  "delimiter not found in header",
  "cannot connect the dots",
  "login banner too wide",
];
const FAULTS = ["1 / 0", "int('x')", "[][1]", "{}['k']", "json.loads('{')", "None.upper()"];

function program(statement, complaint) {
  return `#!/usr/bin/python3\nimport json, os, shutil, socket, subprocess, sys\n` +
    `try: ${statement}\nexcept Exception: sys.exit(${complaint ? JSON.stringify(complaint) : 1})\n`;
}

async function verdictsOf(programs, engine) {
  const files = Object.fromEntries(programs.map((text, n) => [`p${n}`, text]));
  const readme = Object.keys(files).map((name) => `## ${name}\n${fence(`./${name}`)}`).join("");
  const { report } = await runKibble([
    "--json",
    "--network",
    "none",
    "--runtime",
    engine,
    makeRepo({ ...files, "README.md": readme }),
  ]);
  return verdictsIn(report);
}

for (const engine of ["podman", "docker"]) {
  Deno.test(`thirty programs that lack something are skipped, on ${engine}`, async () => {
    const cases = Object.entries(LACKS).flatMap(([reason, kinds]) =>
      kinds.flatMap((kind) => COMPLAINTS.map((complaint, n) => [program(kind(n), complaint), `SKIP ${reason}`]))
    );
    deepEqual(await verdictsOf(cases.map(([text]) => text), engine), cases.map(([, verdict]) => verdict));
  });
}

Deno.test("thirty broken programs fail, though their errors sound like excuses", async () => {
  const programs = FAULTS.flatMap((fault, n) => MISLEADING.map((complaint) => program(fault, `${complaint} (${n})`)));
  deepEqual(await verdictsOf(programs, "podman"), programs.map(() => "FAIL exit-code"));
});

Deno.test("a repeat starts afresh, and a repair changes nothing for later lines", async () => {
  const readme = fence("sh -c 'test -e mark || { touch mark; exit 3; }'") + fence("mkdri out") + fence("! test -e out");
  const { report } = await runKibble(["--json", "--network", "none", makeRepo({ "README.md": readme })]);
  deepEqual(report.checks.flatMap(({ findings }) => findings.map(({ proof }) => proof)), ["self-contained", "repair"]);
  deepEqual(verdictsIn(report).at(-1), "PASS");
});

Deno.test("a program that gives up on empty input is a suspect, unless the page gave it some", async () => {
  const files = { "eat": "#!/bin/sh\nread -r word\nexit 3\n", "README.md": fence("./eat") + fence("echo x | ./eat") };
  const { report } = await runKibble(["--json", "--network", "none", makeRepo(files)]);
  deepEqual(verdictsIn(report), ["SUSPECT exit-code", "FAIL exit-code"]);
});

async function checkSprout(files) {
  const manifest = '{"name": "sprout", "version": "1.0.0", "bin": "cli"}';
  const repo = makeRepo({ "package.json": manifest, ...files }, { name: "sprout" });
  return (await runKibble(["--json", "--network", "none", "--source", "checkout", "--only", "example", repo])).report;
}

Deno.test("a packaged tool that refuses the repository's folder is followed in an empty one, with names filled in", async () => {
  const report = await checkSprout({
    "cli":
      '#!/bin/sh\ncase $1 in -*) exit 0 ;; list) echo none; exit ;; esac\n[ -z "$(ls | grep -x cli)" ] && mkdir "$1"\n',
    "README.md": fence("npm install -g sprout") + fence("sprout herb\ncd herb") + `## More\n${fence("sprout <app>")}`,
  });
  deepEqual(verdictsIn(report).slice(-3), ["PASS", "PASS", "PASS"]);
});

Deno.test("such a line is skipped where another works only in the repository's folder", async () => {
  const report = await checkSprout({
    "cli": "#!/bin/sh\ncase $1 in new) [ ! -e cli ] ;; count) [ -e cli ] ;; esac\n",
    "README.md": fence("npm install -g sprout") + fence("sprout count") + fence("sprout new"),
  });
  deepEqual(verdictsIn(report).slice(-2), ["PASS", "SKIP reader-input"]);
});

Deno.test("a line that rests while it watches files is not waited for", async () => {
  const watching = (text) =>
    `#!/usr/bin/python3 -u\nimport ctypes, os\nprint("${text}")\nos.read(ctypes.CDLL(None).inotify_init(), 99)\n`;
  deepEqual(await verdictsOf([watching("ready"), watching("build failed")], "podman"), ["PASS", "SKIP long-running"]);
});
