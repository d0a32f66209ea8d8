import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Problem } from "../../problem.ts";
import { DEFAULT_CONFIG } from "./config.ts";
import { parseConfig } from "./parse.ts";

const FULL = `version: 1
images: { go: golang:1.23 }
examples:
  packages: [jq, g++]
  docs: [./guide.md]
  skipDocs: [docs/drafts/]
  env: { PORT: 8080, VERSION: 1.10, DEBUG: True, ZIP: 01234, EMPTY: }
  substitutions:
    "<key>": 12
  fixtures:
    - path: a/b.txt
      contents: |
        one
        two
    - path: empty
  setup: [mkdir out]
  steps:
    - match: tool *.go
      skip: true
    - binary: tool
      readyLog: up
      timeout: 4m
      nonzeroOk: yes
    - { doc: README.md, skip: false, timeout: 90 }
`;

Deno.test("parseConfig: every key", () => {
  assert.deepEqual(JSON.parse(JSON.stringify(parseConfig(FULL))), {
    version: 1,
    images: { go: "golang:1.23" },
    examples: {
      chains: [],
      disable: false,
      packages: ["jq", "g++"],
      docs: ["guide.md"],
      skipDocs: ["docs/drafts"],
      env: { PORT: "8080", VERSION: "1.10", DEBUG: "True", ZIP: "01234", EMPTY: "" },
      substitutions: { "<key>": "12" },
      fixtures: [{ path: "a/b.txt", contents: "one\ntwo\n" }, { path: "empty", contents: "" }],
      setup: ["mkdir out"],
      steps: [
        { match: "tool *.go", skip: "skipped by a rule in .kibble.yml", line: 18 },
        { binary: "tool", background: true, readyLog: "up", timeout: 240, nonzeroOk: true, line: 20 },
        { doc: "README.md", timeout: 90, line: 24 },
      ],
    },
  });
});

Deno.test("parseConfig: line ends, a BOM and document markers change nothing", () => {
  for (const text of [`\uFEFF${FULL.replaceAll("\n", "\r\n")}`, FULL.trimEnd(), `${FULL}...\n`, `${FULL}---\n`]) {
    assert.deepEqual(parseConfig(text), parseConfig(FULL));
  }
});

Deno.test("parseConfig: an empty file or section gives the defaults", () => {
  for (const text of ["", "# nothing\n", "---\n", "{}", "examples:\n", "images:\nexamples:\n  steps:\n  env:\n"]) {
    assert.deepEqual(parseConfig(text), DEFAULT_CONFIG, text);
  }
});

Deno.test("parseConfig: disable at either level", () => {
  for (const text of ["disable: true", "examples: {disable: on}"]) assert.ok(parseConfig(text).examples.disable);
});

Deno.test("parseConfig: anchors and merges", () => {
  const { steps } = parseConfig("examples:\n steps:\n - &a {match: a, run: true}\n - {<<: *a, match: b}").examples;
  assert.deepEqual(steps[1], { match: "b", run: true, line: 4 });
});

const bomb = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`).join("\n");
const rule = (text: string) => `examples:\n  steps:\n    - ${text.replaceAll("\n", "\n      ")}`;
const mistakes: [string, number, RegExp][] = [
  ["version: 1\nexample: {}", 2, /example is not a known key; did you mean "examples"/],
  [rule("match: a\nnonZeroOK: true"), 4, /^examples.steps\[0\].nonZeroOK .* "nonzeroOk"/],
  [rule("mtach: a"), 3, /did you mean "match"/],
  [
    "runtime: host",
    1,
    /the keys here are version, disable, source, strict, baseline, minVerified, images, services, examples/,
  ],
  ["\nsteps: []", 2, /steps belongs under examples/],
  ["version: 2", 1, /must be 1/],
  ["- a", 1, /^The file must hold/],
  ["examples:\n  packages: jq", 2, /must be a list/],
  ["examples:\n  packages:\n    - jq\n    - a; b", 4, /Debian package name/],
  ["examples:\n  packages: [--purge]", 2, /Debian package name/],
  ["examples:\n  env:\n    A: b\n    A-B: c", 4, /not a variable name/],
  ["examples:\n  setup:\n    - echo a: b", 3, /must be text; put it in quotes/],
  ["images:\n  go: --privileged", 2, /image name/],
  [rule("skip: why"), 3, /selects no lines/],
  [rule("match: ''"), 3, /must not be empty/],
  [rule("match: a\nskip: why\nrun: true"), 3, /both skip and run/],
  [rule("match: a\ntimeout: soon"), 4, /duration/],
  [rule("match: a\nrun: maybe"), 4, /true or false/],
  [rule("match: a\nmatch: b"), 4, /given twice/],
  [rule("match: *.go"), 3, /alias; put it in quotes/],
  [rule("match: !bang x"), 3, /tag; put it in quotes/],
  ["examples:\n\tdisable: true", 2, /tab/],
  ["version: 1\n---\ndisable: true", 2, /second YAML document/],
  [`a0: &a0 [x]\n${bomb}`, 1, /aliases/],
  [`a: ${"[".repeat(400_000)}`, 1, /nested/],
  ["- ".repeat(400_000), 1, /nested/],
  ["]".repeat(1_000_000), 1, /Not valid YAML/],
  ...["../x", "a/../../x", "/etc/x", "~/x", "..\\x", "C:\\x", ".git/config", "."].flatMap((path) =>
    [`fixtures: [{path: '${path}'}]`, `docs: ['${path}']`]
      .map((entry): [string, number, RegExp] => [`examples:\n  ${entry}`, 2, /inside the repository/])
  ),
];

Deno.test("parseConfig: a mistake is reported on its line", () => {
  for (const [text, line, message] of mistakes) {
    const expected = { reason: "bad-config", message, place: { doc: ".kibble.yml", line } };
    assert.throws(() => parseConfig(text), expected);
  }
});

Deno.test("parseConfig: the size limit counts bytes", () => {
  assert.throws(() => parseConfig(`#${"é".repeat(600_000)}`), { reason: "too-large", message: /1 MiB/ });
});

Deno.test("parseConfig: a damaged file gives a config, or a Problem on one of its lines", async () => {
  const insertion = fc.string({ unit: fc.constantFrom(..."\n\t :-[]{}&*!|>'\"#?%<,a1\0"), maxLength: 4 });
  await fc.assert(
    fc.property(fc.nat(FULL.length), fc.nat(12), insertion, (at, removed, inserted) => {
      const text = FULL.slice(0, at) + inserted + FULL.slice(at + removed);
      try {
        assert.equal(parseConfig(text).version, 1);
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        assert.ok(error.place!.line! >= 1 && error.place!.line! <= text.split("\n").length);
      }
    }),
    { seed: 1, numRuns: 400 },
  );
});
