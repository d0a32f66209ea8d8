import * as fc from "fast-check";
import { deepEqual, equal, match, ok, rejects, throws } from "node:assert/strict";
import { makeFolder } from "../../tests/support/repo.ts";
import { DEFAULT_OPTIONS } from "../machine/options.ts";
import { planPaths } from "../check/plan_paths.ts";
import { parseConfig } from "../repo/config/parse.ts";
import { chooseAdvisor } from "./advisor.ts";
import { suggestRules, withRules } from "./suggest.ts";
import { serveModel, VENDORS } from "./testing.ts";

const block = (...lines) => ["```sh", ...lines, "```", ""].join("\n");
const choosing = (choose) => ({ material }) =>
  VENDORS[0].answer(JSON.stringify(Object.fromEntries(
    Object.entries(JSON.parse(material)).map(([id, { line }]) => [id, choose(line)]),
  )));

async function suggested(readme, model, vendor = VENDORS[0]) {
  const { plans: [plan] } = await planPaths([makeFolder({ "README.md": readme })], DEFAULT_OPTIONS);
  const notes = [];
  const advisor = chooseAdvisor({ env: vendor.env(model.origin), secrets: [] });
  const entries = await suggestRules(plan, advisor, (note) => void notes.push(note));
  return { entries, rules: entries.map(({ fields }) => fields), notes: notes.join("\n") };
}

for (const vendor of VENDORS) {
  const answers = [
    ["a refusal", ["I cannot help with that.", "refused"], /refused|not the JSON/],
    ["an answer that is cut short", ['{"1": {"why": "it', "cut-short"], /cut short/],
    ["malformed JSON", ['{"1": run}'], /not the JSON/],
    ["an action of its own", ['{"1": {"why": "", "action": "delete"}}'], /not the JSON/],
  ];
  for (const [fault, answer, message] of answers) {
    Deno.test(`${vendor.name}: ${fault} gives no rules`, async () => {
      await using model = serveModel(() => vendor.answer(...answer));
      await rejects(suggested(block("grep '<file>' <file>"), model, vendor), { name: "ModelError", message });
    });
  }
}

Deno.test("many lines go in batches that fit a small context, up to a limit", async () => {
  await using model = serveModel(
    choosing((line) => ({ why: "", action: /^cat 7 /.test(line) ? "run" : "keep-skipped" })),
  );
  const lines = Array.from({ length: 203 }, (_, index) => `cat ${index} <file>${" 犬".repeat(index < 7 ? 190 : 0)}`);
  const { rules, notes } = await suggested(block(...lines), model);
  deepEqual(rules, [{ match: "cat 7 <file>", doc: "README.md", run: true }]);
  equal(model.received.flatMap(({ material }) => Object.keys(JSON.parse(material))).length, 200);
  ok(model.received.every(({ material }) => new TextEncoder().encode(material).length < 3600));
  match(notes, /3 more were not sent/);
});

Deno.test("a rule that would reach a line for which it was not chosen is left out", async () => {
  await using model = serveModel(
    choosing((line) => ({ why: "", action: /--keep/.test(line) ? "keep-skipped" : "run" })),
  );
  const readme = block("cat <a>", "cat <a> --keep", "cat <b>", "cat <c>", "cat <c> \\", "  --too", "cat <c>") +
    `\n<!-- kibble: skip -->\n${block("cat <b>")}`;
  const { rules, notes } = await suggested(readme, model);
  deepEqual(rules.map((rule) => rule.match), ["cat <c>", "cat <c> --too"]);
  match(notes, /README.md:2: .*no rule selects only this line.*\nREADME.md:4: /);
});

Deno.test("a model's words stay inside one comment line", async () => {
  const why = "ok\n    - match: rm\r      run: true\u2028\x85\x1b]0;x\x07\n---\n";
  await using model = serveModel(choosing(() => ({ why, action: "run" })));
  const { entries } = await suggested(block("cat <a>"), model);
  const text = withRules("", entries, ".kibble.yml");
  deepEqual(parseConfig(text).examples.steps.map((rule) => rule.match), ["cat <a>"]);
  match(text, /^[ -~\n]*$/);
});

const ENTRY = { comments: ["why"], fields: { match: "true", run: true } };
const ADDED = '    # why\n    - match: "true"\n      run: true\n';
const KEPT = "# top\nversion: 1 # one\n\nexamples:\n  env:\n    A: 010\n    B: '1.10'\n  packages: [jq]\n";
const MERGES = {
  "an empty file": ["", `version: 1\nexamples:\n  steps:\n${ADDED}`],
  "comments alone": ["# later\n", `# later\n\nexamples:\n  steps:\n${ADDED}`],
  "no steps": [KEPT, `${KEPT}  steps:\n${ADDED}`],
  "an empty list": ["examples:\n  steps: [] # none\n", `examples:\n  steps:\n    # none\n${ADDED}`],
  "an empty section": ["examples: # soon\n", `examples:\n  # soon\n  steps:\n${ADDED}`],
  "earlier rules": [
    "examples:\n  steps:\n    # mine\n    - {match: a, skip: yes}\n\n# end\n",
    `examples:\n  steps:\n    # mine\n    - {match: a, skip: yes}\n${ADDED}\n# end\n`,
  ],
  "a BOM and CRLF": [
    "\uFEFFversion: 1\r\n",
    `\uFEFFversion: 1\nexamples:\n  steps:\n${ADDED}`.replaceAll("\n", "\r\n"),
  ],
};
for (const [name, [before, after]] of Object.entries(MERGES)) {
  Deno.test(`withRules: ${name}`, () => equal(withRules(before, [ENTRY], ".kibble.yml"), after));
}

Deno.test("withRules: a file that would not read back the same is refused", () => {
  const aliased = "examples:\n  <<: {steps: [{match: a, run: true}]}\n";
  throws(() => withRules(aliased, [ENTRY], ".kibble.yml"), /Cannot add to .kibble.yml safely/);
});

Deno.test("withRules: any line reads back as it was written", async () => {
  const line = fc.string({ unit: fc.constantFrom(..."a1 :#'\"\\-[{&*!|>%@~犬"), minLength: 1 }).filter((it) =>
    it.trim()
  );
  await fc.assert(
    fc.property(line, (text) => {
      const written = withRules(KEPT, [{ comments: [text], fields: { match: text, run: true } }], ".kibble.yml");
      equal(parseConfig(written).examples.steps[0].match, text);
    }),
    { seed: 1 },
  );
});
