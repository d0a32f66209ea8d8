import { deepEqual, equal, match } from "node:assert/strict";
import { runKibble } from "./support/kibble.ts";
import { fence } from "./support/plan.ts";
import { git, makeRepo, writeFiles } from "./support/repo.ts";

const OLD_FAULTS = ["echo 'a", 'echo "b', "echo c)"].map((line, n) => `## Part ${n}\n${fence(line)}`).join("");

// The image has no setuptools, and this needs no network.
const WHEEL_BACKEND = `import zipfile
def build_wheel(folder, *_, **__):
    name = "greet-1.0-py3-none-any.whl"
    with zipfile.ZipFile(f"{folder}/{name}", "w") as wheel:
        wheel.write("greet.py")
        for file, text in {
            "METADATA": "Metadata-Version: 2.1\\nName: greet\\nVersion: 1.0\\n",
            "WHEEL": "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n",
            "entry_points.txt": "[console_scripts]\\ngreet = greet:main\\n",
            "RECORD": "",
        }.items():
            wheel.writestr(f"greet-1.0.dist-info/{file}", text)
    return name
`;

/** Given the argument `word`, each program fails on something that the reader seems to lack: a file or a server. */
const PROJECTS = {
  go: {
    install: "go install example.com/acme/greet@latest",
    error: /no such file/,
    files: (word) => ({
      "go.mod": "module example.com/acme/greet\n\ngo 1.21\n",
      "main.go": `package main
import "os"
func main() {
  if os.Args[len(os.Args)-1] == "${word}" {
    _, err := os.Open("/root/.config/greet/credentials")
    println(err.Error())
    os.Exit(1)
  }
}\n`,
    }),
  },
  cargo: {
    install: "cargo install greet",
    error: /Connection refused/,
    files: (word) => ({
      "Cargo.toml": `[package]\nname = "greet"\nversion = "1.0.0"\nedition = "2021"\n`,
      "src/main.rs": `fn main() {
  if std::env::args().any(|word| word == "${word}") {
    eprintln!("{}", std::net::TcpStream::connect("127.0.0.1:4567").unwrap_err());
    std::process::exit(1);
  }
}\n`,
    }),
  },
  npm: {
    install: "npm install -g greet",
    error: /ECONNREFUSED/,
    files: (word) => ({
      "package.json": JSON.stringify({ name: "greet", version: "1.0.0", bin: "greet.js" }),
      "greet.js":
        `#!/usr/bin/env node\nif (process.argv[2] === "${word}") require("net").connect(4567, "127.0.0.1");\n`,
    }),
  },
  pip: {
    install: "pip install greet",
    error: /No such file/,
    files: (word) => ({
      "pyproject.toml": `[project]\nname = "greet"\nversion = "1.0"\nscripts = { greet = "greet:main" }
[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n`,
      "backend.py": WHEEL_BACKEND,
      "greet.py": `import sys\ndef main():\n    if "${word}" in sys.argv: open("/root/.config/greet/credentials")\n`,
    }),
  },
};

for (const [name, { install, error, files }] of Object.entries(PROJECTS)) {
  Deno.test(`${name}: --base fails on a misleading error, and not on three old faults`, async () => {
    const repo = makeRepo({ "README.md": fence(install) + fence("greet world") + OLD_FAULTS, ...files("sync") });
    writeFiles(repo, files("world"));
    git(repo, "commit", "--quiet", "--all", "--message", "Break");
    const flags = ["--network", "none", "--runtime", "podman", "--source", "checkout", "--base", "HEAD~1"];
    const { code, report } = await runKibble(["--json", ...flags], { cwd: repo });
    const findings = report.checks.flatMap((check) => check.findings);
    deepEqual(findings.filter(({ preexisting }) => !preexisting).map(({ cmd, proof }) => [cmd, proof]), [
      ["greet world", "regression"],
    ]);
    match(findings.find(({ proof }) => proof === "regression").output, error);
    equal(findings.length, 4);
    equal(code, 1);
  });
}
