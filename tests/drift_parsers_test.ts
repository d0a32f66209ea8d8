import assert from "node:assert/strict";
import { probeIn } from "../lib/check/drift/probes.ts";
import { flatten, isBuiltIn, nameOf, readTool } from "../lib/drift/tool.ts";
import { assertMarkedDrift, fenced, shelf, withHostSession } from "./drift_support.ts";

const README = `# shelf

${
  fenced(
    "sh",
    "shelf -v add rice --count=2",
    "shelf add -c -3 rice",
    "shelf add --secret 1 rice",
    "shelf ls -af json",
    "shelf debug",
    "shelf add -- --odd-name",
    "shelf remote prune --dry-run",
    "shelf add rice ⚑--cuont 2",
    "shelf add ⚑--all rice",
    "shelf list ⚑-z",
    "shelf ⚑lsit",
    "shelf remote prune ⚑--force",
  )
}
Pass the \`--dry-run\` flag, or use \`⚑--quiet\`.
`;

const takes = (node, flag) => node.screen.options.get(flag)?.takes;

for (const parser of ["cobra", "urfave", "clap", "argparse", "click", "typer", "commander", "yargs"]) {
  Deno.test(`${parser}: its help tree is read`, () =>
    withHostSession(async (session) => {
      const nodes = flatten(await readTool(shelf(parser), probeIn(() => Promise.resolve(session))))
        .filter(({ words }) => !words.some(isBuiltIn));
      assert.deepEqual(nodes.map(nameOf), ["shelf", "shelf add", "shelf list", "shelf remote", "shelf remote prune"]);
      const [root, add, list, , prune] = nodes;
      assert.deepEqual(
        [takes(root, "-v"), takes(root, "--verbose"), takes(list, "-a"), takes(prune, "--dry-run")],
        ["nothing", "nothing", "nothing", "nothing"],
      );
      assert.deepEqual([takes(add, "-c"), takes(add, "--count"), takes(list, "--format")], ["value", "value", "value"]);
      assert.ok(!add.screen.flags.has("--secret") && !add.screen.flags.has("--all"));
    }));

  Deno.test(`${parser}: what it refuses is reported, and what it hides is not`, async () => {
    const { flags, coverage } = await assertMarkedDrift(README, [shelf(parser)]);
    const sure = flags.findings.filter(({ fix }) => fix && !fix.guess).map(({ fix }) => [fix.find, fix.replace]);
    assert.deepEqual(sure, [["--cuont", "--count"], ["lsit", "list"]]);
    assert.doesNotMatch(flags.detail, /unverified/);
    assert.equal(coverage.detail, "4 commands documented");
  });
}

Deno.test("a subcommand's flag needs its subcommand in a line to copy, but not where it is only named", async () => {
  await assertMarkedDrift("Run `shelf ⚑--format json`.\n\nSee also `shelf --format`.", [shelf("cobra")]);
});

Deno.test("Go's flag: long flags take one dash or two, and do not bundle", async () => {
  const readme = fenced("sh", "shelf -verbose --count 2 -format=json", "shelf ⚑-averbose", "shelf ⚑-fromat json");
  const { flags, coverage } = await assertMarkedDrift(readme, [shelf("flag")]);
  assert.deepEqual(flags.findings[1].fix, { find: "-fromat", replace: "-format", guess: false });
  assert.equal(flags.detail, "3 cited flags ok; 2 lines drifted");
  assert.deepEqual([coverage.status, coverage.detail], ["SKIP", "help lists no commands"]);
});
