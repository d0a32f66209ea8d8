import type { Check, Report } from "../lib/judge/result.ts";
import { openSession } from "../lib/session/open.ts";
import { openRuntime } from "../runtimes/mod.ts";
import type { KeptSnapshot } from "../runtimes/runtime.ts";
import { SUITE_KEY } from "../runtimes/testing/helpers.ts";
import { withSession } from "../lib/session/use.ts";
import type { Files } from "./support/repo.ts";

/** A README with one block for each list of lines. The first line is line 4. */
export function readme(...blocks: string[][]): string {
  return ["# Usage", ...blocks.map((lines) => ["```sh", ...lines, "```"].join("\n"))].join("\n\n") + "\n";
}

export function checksOf(report: Report, repo: string, kind?: string): Check[] {
  return report.checks.filter((check) => check.repo === repo && (!kind || check.kind === kind));
}

/** Each check as `kind status source`. */
export function summary(checks: readonly Check[]): string[] {
  return checks.map(({ kind, status, source }) => [kind, status, source].filter(Boolean).join(" "));
}

/** Workspaces of two packages: `greet`, a program that takes only `flag`, and the library that knows the flag's name. */
export const WORKSPACES: Record<string, { install: string; files: (flag: string) => Files }> = {
  go: {
    install: "go install -tags loud example.com/Acme/greet/cmd/greet@latest",
    files: (flag) => ({
      "go.mod": "module example.com/Acme/greet\n\ngo 1.21\n\nrequire example.com/Acme/greet/words v1.4.0\n",
      "go.sum": "",
      ".tools/go.mod": "module tools\n",
      "testdata/sample/go.mod": "module sample\n",
      "words/go.mod": "module example.com/Acme/greet/words\n\ngo 1.21\n",
      "words/words.go": `package words\n\nconst Flag = "${flag}"\n`,
      "cmd/greet/main.go": `//go:build loud

package main

import (
	"os"

	"example.com/Acme/greet/words"
)

func main() {
	if os.Args[1] != "--version" && os.Args[1] != words.Flag {
		println("unknown flag: " + os.Args[1])
		os.Exit(2)
	}
}
`,
    }),
  },
  cargo: {
    install: "cargo install greet --version 1.0.0 --features loud",
    files: (flag) => ({
      "Cargo.toml": `[workspace]\nmembers = ["cli", "words"]\nresolver = "2"\n`,
      "words/Cargo.toml": `[package]\nname = "greet-words"\nversion = "1.1.0"\nedition = "2021"\n`,
      "words/src/lib.rs": `pub const FLAG: &str = "${flag}";\n`,
      "cli/Cargo.toml": `[package]\nname = "greet"\nversion = "1.1.0"\nedition = "2021"\n[features]\nloud = []
[dependencies]\ngreet-words = { path = "../words", version = "1.1.0" }\n`,
      "cli/src/main.rs": `#[cfg(feature = "loud")]
fn main() {
    let flag = std::env::args().nth(1).unwrap();
    if flag != "--version" && flag != greet_words::FLAG {
        eprintln!("unknown flag: {flag}");
        std::process::exit(2);
    }
}
`,
    }),
  },
  npm: {
    install: "sudo npm install -g @acme/greet@latest",
    files: (flag) => ({
      "package.json": JSON.stringify({ private: true, workspaces: ["cli", "words"] }),
      "words/package.json": JSON.stringify({ name: "@acme/words", version: "1.1.0" }),
      "words/index.js": `module.exports = "${flag}";\n`,
      "cli/package.json": JSON.stringify({
        name: "@acme/greet",
        version: "1.1.0",
        bin: { greet: "dist/greet.js" },
        files: ["dist"],
        scripts: { build: "mkdir dist && cp greet.js dist" },
        dependencies: { "@acme/words": "^1.1.0" },
      }),
      "cli/greet.js": `#!/usr/bin/env node
if (!["--version", require("@acme/words")].includes(process.argv[2])) {
  console.error("unknown flag: " + process.argv[2]);
  process.exit(2);
}
`,
    }),
  },
  pip: {
    install: `pip install "greet[loud]>=1"`,
    files: (flag) => ({
      "pyproject.toml": `[project]\nname = "greet"\nversion = "1.1.0"\nscripts = { greet = "greet:main" }
optional-dependencies = { loud = ["greet-words"] }\n[tool.setuptools]\npy-modules = ["greet"]\n`,
      "words/pyproject.toml": `[project]\nname = "greet-words"\nversion = "1.1.0"\n`,
      "words/greet_words.py": `FLAG = "${flag}"\n`,
      "greet.py": `import sys, greet_words

def main():
    if sys.argv[1] not in ("--version", greet_words.FLAG):
        sys.exit("unknown flag: " + sys.argv[1])
`,
    }),
  },
};

/** A script that `make install` installs as `name`, which prints `says`. */
export function scriptProject(name: string, says = "woof"): Files {
  return {
    [`${name}.sh`]: `#!/bin/sh\necho ${says}\n`,
    Makefile: `install:\n\tinstall ${name}.sh /usr/local/bin/${name}\n`,
  };
}

export function cloneRecipe(name: string): string[] {
  return [`git clone git@github.com:acme/${name}.git`, `cd ${name}`, "sudo make install"];
}

/** Runs a script in each kept snapshot of the repository `name`, gives what they printed, and discards them. */
export async function discardKept(name: string, script = ":"): Promise<string[]> {
  const open = () => openRuntime({ choice: "auto", allowFallback: false });
  const runtime = await open();
  const printed = new Map<KeptSnapshot, string>();
  for (const kept of await runtime.keptSnapshots()) {
    // A session on the runtime suite's own snapshot would keep that from discarding it.
    if (kept.created.getTime() < performance.timeOrigin - 1000 || kept.key.startsWith(SUITE_KEY)) continue;
    // Another test file may discard its own meanwhile.
    const answer = await withSession(
      openSession(runtime, { from: kept.image, network: false, secrets: {} }),
      (session) => session.ask(`[ -d /work/${name} ] || exit 9; ${script}`),
    ).catch(() => undefined);
    if (answer && answer.code !== 9) printed.set(kept, answer.stdout);
  }
  // Only a closed runtime's containers are sure to be gone.
  await runtime.close();
  const cleaner = await open();
  await Promise.allSettled([...printed.keys()].map((kept) => cleaner.discard(kept)));
  await cleaner.close();
  return [...printed.values()];
}

/** No other run's snapshot is of a repository with this name. */
export function uniqueName(): string {
  return `pup${crypto.randomUUID().slice(0, 8)}`;
}

/** Collects a stream's text, to wait for one piece of it after another. */
export function follow(stream: ReadableStream<Uint8Array>): (pattern: RegExp) => Promise<string> {
  const reader = stream.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  return async (pattern) => {
    while (!pattern.test(unread)) {
      const patience = setTimeout(() => reader.cancel(), 45_000);
      const { value } = await reader.read().finally(() => clearTimeout(patience));
      if (value === undefined) throw new Error(`${pattern} did not come after ${JSON.stringify(unread)}`);
      unread += value;
    }
    const match = pattern.exec(unread)!;
    const read = unread.slice(0, match.index + match[0].length);
    unread = unread.slice(read.length);
    return read;
  };
}
