import { deepEqual, equal } from "node:assert/strict";
import { fence, planReadme } from "../../tests/support/plan.ts";
import { stepsOnRoute } from "./alternatives.ts";

const linesOf = async (readme, config) =>
  (await planReadme(readme, { config })).documents[0].steps.flatMap((step) => step.lines);
const reasonsOf = async (readme, config) => (await linesOf(readme, config)).map((line) => line.skip?.reason ?? "runs");

Deno.test("a line is skipped, never its whole block", async () => {
  deepEqual(await reasonsOf(fence("tool a\ntool <b>\ntool c")), ["runs", "placeholder", "runs"]);
});

Deno.test("a line that needs a skipped one is skipped too", async () => {
  deepEqual(await reasonsOf(fence("export K=<key>\ntool $K > a.txt\ncat a.txt\nK=1\ntool $K")), [
    "placeholder",
    "depends-on-skipped",
    "depends-on-skipped",
    "runs",
    "runs",
  ]);
  deepEqual(await reasonsOf(fence("cd <project>\ntool a") + fence("tool b")), [
    "placeholder",
    "depends-on-skipped",
    "runs",
  ]);
});

Deno.test("markers and step rules overrule the planner", async () => {
  deepEqual(await reasonsOf("<!-- kibble: run -->" + fence("tool login") + "<!-- kibble: skip -->" + fence("tool a")), [
    "runs",
    "directive",
  ]);
  const config =
    "examples:\n  steps:\n    - {match: tool login, run: true}\n    - {binary: tool, subcommand: a, skip: slow}\n    - {match: b, doc: other.md, skip: no}";
  deepEqual(await reasonsOf(fence("tool login\ntool -v a\ntool b"), config), ["runs", "directive", "runs"]);
  deepEqual((await planReadme(fence("tool login\ntool a\ntool b"), { config })).warnings, [
    ".kibble.yml:5: this step rule matches no documented line",
  ]);
});

Deno.test("a substitution fills a placeholder", async () => {
  const [line] = await linesOf(fence("tool --key <key>"), 'examples:\n  substitutions: {"<key>": k1}');
  deepEqual([line.run, line.skip], ["tool --key k1", undefined]);
});

Deno.test("an exit code noted among the output is no output", async () => {
  for (const text of ["$ tool a\nbad\n[2]", "$ tool a\n? 2\nbad"]) {
    const [line] = await linesOf(fence(text, "console"));
    deepEqual([line.nonzeroOk, line.command.shown.lines], [true, ["bad"]]);
  }
});

Deno.test("the next block is a line's output only when the text says so", async () => {
  equal((await linesOf(fence("tool a") + "This prints:" + fence("{}", "json")))[0].outputBlock.lines[0], "{}");
  equal(
    (await linesOf(fence("tool a") + "Its settings look like this:" + fence("{}", "json")))[0].outputBlock,
    undefined,
  );
});

Deno.test("tabs are alternatives, each on a route of its own", async () => {
  const tab = (label, line) => `=== "${label}"\n\n    \`\`\`sh\n    ${line}\n    \`\`\`\n\n`;
  const readme = fence("tool before") + tab("Windows", "tool w") + tab("One", "tool a") + tab("Two", "tool b") +
    fence("tool after");
  const { steps } = (await planReadme(readme)).documents[0];
  const followed = (route) =>
    stepsOnRoute(steps, route).flatMap((step) => step.lines).filter((line) => !line.skip).map((line) => line.run);
  deepEqual([followed(0), followed(1)], [["tool before", "tool a", "tool after"], ["tool before", "tool b"]]);
});

Deno.test("what a transcript types before ^D is the line's input", async () => {
  const [line] = await linesOf(fence("$ tool\nhello\n^D\nHELLO"));
  deepEqual([line.skip, line.stdin, line.command.shown], [undefined, "hello\n", { line: 6, lines: ["HELLO"] }]);
});

Deno.test("a comment that names a system covers the lines under it", async () => {
  deepEqual(await reasonsOf(fence("# macOS\ntool a\ntool b\n\ntool c")), ["other-platform", "other-platform", "runs"]);
});

Deno.test("a step rule matches a launcher, or the program that it starts", async () => {
  for (const rule of ["binary: uvx", "binary: tool\n      subcommand: serve"]) {
    const config = `version: 1\nexamples:\n  steps:\n    - ${rule}\n      skip: told\n`;
    const plan = await planReadme(fence("uvx --from kit tool serve"), { config });
    equal(plan.documents[0].steps[0].lines[0].skip?.detail, "told");
  }
});

Deno.test("a paragraph that is one command is a step, in a section about running", async () => {
  const runs = async (readme) => (await linesOf(readme)).map(({ run }) => run);
  deepEqual(await runs("## Run it\n\n`npm start`\n\n`tool --flag`\n\nOr `npm run dev`."), ["npm start"]);
  deepEqual(await runs("## Options\n\n`tool serve`"), []);
});
