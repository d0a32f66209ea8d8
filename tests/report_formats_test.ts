import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { join } from "node:path";
import { marked } from "marked";
import { parseFragment } from "parse5";
import { markdownReport } from "../lib/report/formats/markdown.ts";
import { FORMATS } from "../lib/report/formats/mod.ts";
import { broken, example, HOSTILE, NASTY, reportOf, skip, TYPICAL, UNSAFE } from "../lib/report/testdata/reports.ts";
import { ROOT, runProgram } from "./support/kibble.ts";
import { makeFolder } from "./support/repo.ts";

const READERS = join(ROOT, ".tools/reports/node_modules");
const require = createRequire(join(READERS, "reader.js"));
const NOTHING = reportOf([example([skip(1, "a")])]);

async function render(name, report, strict = false) {
  return (await FORMATS.find((format) => format.name === name).load())(report, { strict, plans: [] });
}

for (const { name } of FORMATS) {
  Deno.test(`${name}: holds no control character or bidi override`, async () => {
    const text = await render(name, HOSTILE);
    assert.doesNotMatch(text, UNSAFE);
    assert.match(text, /END/);
  });
}

Deno.test("json: keeps the exact text, and sums the run up", async () => {
  const { checks, summary } = JSON.parse(await render("json", HOSTILE));
  assert.equal(checks[0].findings[0].output, NASTY);
  assert.deepEqual(summary, {
    exitCode: 1,
    verified: 2,
    skipped: 1,
    skippedBy: { placeholder: 1 },
    findings: 2,
    baselined: 0,
  });
});

async function junit(report, strict) {
  const xml = await render("junit", report, strict);
  const file = join(makeFolder({ "report.xml": xml }), "report.xml");
  assert.equal((await runProgram(["xmllint", "--noout", file])).stderr, "");
  const reader = [
    Deno.execPath(),
    "run",
    "--allow-all",
    "--no-config",
    "--node-modules-dir=manual",
    "npm:junit2json",
    file,
  ];
  const parsed = (await runProgram(reader, { cwd: join(READERS, "..") })).report;
  return { ...parsed, cases: parsed.testsuite.flatMap(({ testcase }) => testcase) };
}

Deno.test("junit: a case for each line, failing as the run does", async () => {
  const { tests, failures, cases } = await junit(TYPICAL);
  assert.deepEqual([tests, failures, cases.length, cases.filter(({ skipped }) => skipped).length], [6, 1, 6, 2]);
  const failed = cases.find(({ failure }) => failure);
  assert.deepEqual([failed.file, failed.name.split(" ")[0]], ["README.md", "README.md:42"]);
  assert.match(failed.failure[0].inner, /error: unknown flag/);
  assert.equal((await junit(TYPICAL, true)).failures, 2);
});

Deno.test("junit: markup stays text, and a run that verified nothing is not green", async () => {
  assert.ok((await junit(HOSTILE)).cases[0].failure[0].inner.includes(NASTY.split("\n")[0]));
  assert.equal((await junit(NOTHING)).errors, 1);
  assert.equal((await junit(reportOf([], { empty: true }))).tests, 1);
});

Deno.test("sarif: meets the 2.1.0 schema, with locations and fingerprints that survive a move", async () => {
  const ajv = new (require("ajv-draft-04"))({ strict: false, unicodeRegExp: false });
  require("ajv-formats")(ajv);
  const valid = ajv.compile(require(join(READERS, "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json")));
  const results = async (report) => {
    const log = JSON.parse(await render("sarif", report));
    assert.ok(valid(log), ajv.errorsText(valid.errors));
    return log.runs[0].results;
  };
  assert.deepEqual(
    (await results(TYPICAL)).map((
      { level, locations: [{ physicalLocation: at }] },
    ) => [level, at.artifactLocation.uri, at.region.startLine]),
    [
      ["error", "README.md", 42],
      ["warning", "docs/first%20steps.md", 7],
    ],
  );
  assert.ok(!(await results(HOSTILE))[0].message.text.includes("[a](b)"));
  assert.deepEqual(await results(NOTHING), []);
  const prints = async (...lines) =>
    (await results(reportOf([example(lines.map((line) => broken(line, "a")))]))).map((result) =>
      result.partialFingerprints["kibble/v1"]
    );
  assert.deepEqual(await prints(1, 2), await prints(8, 9));
  assert.equal(new Set(await prints(1, 2)).size, 2);
});

Deno.test("code-quality: meets Code Climate's published types, with all that GitLab requires", async () => {
  const texts = await Promise.all([TYPICAL, HOSTILE].map((report) => render("code-quality", report)));
  const cwd = makeFolder({
    "types.ts": Deno.readTextFileSync(join(READERS, "codeclimate-types/index.d.ts")),
    "check.ts": `import type { Issue } from "./types.ts";\nexport const reports: Issue[][] = [${texts.join(",")}];`,
  });
  const checked = await runProgram([Deno.execPath(), "check", "--quiet", "check.ts"], { cwd });
  assert.equal(checked.code, 0, checked.stderr);
  const issues = JSON.parse(texts[0]);
  assert.deepEqual(issues.map(({ severity, location }) => [severity, location.path, location.lines.begin]), [
    ["major", "README.md", 42],
    ["minor", "docs/first steps.md", 7],
  ]);
  assert.equal(new Set(issues.map(({ fingerprint }) => fingerprint)).size, 2);
});

Deno.test("markdown: hostile text adds no element", async () => {
  const nodes = (node) => [node, ...(node.childNodes ?? []).flatMap(nodes)];
  const sly = [
    "# title",
    "1. item",
    "`a` `<b>` ``<i>`",
    "\\`<b>`",
    "www.example.com a@example.com https://example.com",
    "a | `b|c` |",
  ];
  const report = {
    ...HOSTILE,
    checks: [...HOSTILE.checks, ...sly.map((detail) => example([{ ...broken(1, "a"), detail }], { detail }))],
  };
  const all = nodes(parseFragment(marked.parse(await render("markdown", report))));
  const tags = [...new Set(all.map(({ tagName }) => tagName).filter(Boolean))].sort();
  assert.deepEqual(tags, ["code", "h2", "h3", "li", "p", "pre", "table", "tbody", "td", "th", "thead", "tr", "ul"]);
  assert.ok(all.some(({ value }) => value?.includes(NASTY.split("\n")[0])));
});

Deno.test("markdown: is cut between findings to fit a limit", () => {
  const report = reportOf([example(Array.from({ length: 200 }, (_, at) => broken(at + 1, "é".repeat(100))))]);
  const text = markdownReport(report, { strict: false }, 5000);
  assert.ok(new TextEncoder().encode(text).length <= 5000);
  assert.match(text, /README\.md:1`[^]*Rerun: `[^`]+`\n\n_Cut short/);
});

Deno.test("under --base, Markdown names what the change fixed, and gives old findings one line each", () => {
  const check = example([broken(3, "new"), broken(9, "old")]);
  const findings = check.findings.map((one) => ({ ...one, baselined: one.line === 9, preexisting: one.line === 9 }));
  const report = { ...reportOf([{ ...check, findings }]), fixedSinceBase: ["README.md:5"] };
  assert.match(
    markdownReport(report, { strict: false }),
    /### FAIL `\S*:3`[^]*### Fixed by this change\n\n- `README.md:5`\n\n### There before this change\n\n- FAIL `\S*:9`: it broke\n\n### Checks/,
  );
});
