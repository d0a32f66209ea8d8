import { deepEqual, equal } from "node:assert/strict";
import { runKibble } from "./support/kibble.ts";
import { fence } from "./support/plan.ts";
import { git, makeRepo, writeFiles } from "./support/repo.ts";

const REFUSED = "connect to 127.0.0.1:5432: connection refused";
const MISSING = "/etc/greet/settings.conf: no such file or directory";
const OLD_FAULTS = ["false", "sh -c 'exit 4'", "echo 'a"].map((line, n) => `## Part ${n}\n${fence(line)}`).join("");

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

/** Each program fails on `greet world`, with the text of `error`, if that is not empty. */
const PROJECTS = {
  go: {
    install: "go install example.com/acme/greet@latest",
    error: REFUSED,
    files: (error) => ({
      "go.mod": "module example.com/acme/greet\n\ngo 1.21\n",
      "main.go": `package main\nimport "os"\nfunc main() {
        if os.Args[len(os.Args)-1] == "world" && "${error}" != "" { println("${error}"); os.Exit(1) }\n}\n`,
    }),
  },
  cargo: {
    install: "cargo install greet",
    error: MISSING,
    files: (error) => ({
      "Cargo.toml": `[package]\nname = "greet"\nversion = "1.0.0"\nedition = "2021"\n`,
      "src/main.rs": `fn main() {
        if std::env::args().any(|word| word == "world") && "${error}" != "" { eprintln!("${error}"); std::process::exit(1) }\n}\n`,
    }),
  },
  npm: {
    install: "npm install -g greet",
    error: REFUSED,
    files: (error) => ({
      "package.json": JSON.stringify({ name: "greet", version: "1.0.0", bin: "greet.js" }),
      "greet.js": `#!/usr/bin/env node
        if (process.argv[2] === "world" && "${error}") { console.error("${error}"); process.exit(1); }\n`,
    }),
  },
  pip: {
    install: "pip install greet",
    error: MISSING,
    files: (error) => ({
      "pyproject.toml": `[project]\nname = "greet"\nversion = "1.0"\nscripts = { greet = "greet:main" }
[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n`,
      "backend.py": WHEEL_BACKEND,
      "greet.py": `import sys\ndef main():\n    if "world" in sys.argv and "${error}": sys.exit("${error}")\n`,
    }),
  },
};

for (const [name, { install, error, files }] of Object.entries(PROJECTS)) {
  Deno.test(`${name}: --base fails on a misleading error, and not on three old faults`, async () => {
    const repo = makeRepo({ "README.md": fence(install) + fence("greet world") + OLD_FAULTS, ...files("") });
    writeFiles(repo, files(error));
    git(repo, "commit", "--quiet", "--all", "--message", "Break");
    const flags = ["--network", "none", "--runtime", "podman", "--source", "checkout", "--base", "HEAD~1"];
    const { code, report } = await runKibble(["--json", ...flags], { cwd: repo });
    const findings = report.checks.flatMap((check) => check.findings);
    deepEqual(findings.filter(({ preexisting }) => !preexisting).map(({ cmd, proof }) => [cmd, proof]), [
      ["greet world", "regression"],
    ]);
    equal(findings.length, 4);
    equal(code, 1);
  });
}
