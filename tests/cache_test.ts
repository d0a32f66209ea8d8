import assert from "node:assert/strict";
import { readdirSync, rmSync } from "node:fs";
import { current } from "../lib/machine/cache/snapshots.ts";
import { cloneRecipe, discardKept, follow, readme, scriptProject, uniqueName } from "./checkout_support.ts";
import { runKibble, spawnKibble } from "./support/kibble.ts";
import { git, makeFolder, makeRepo, writeFiles } from "./support/repo.ts";
import { findingsIn } from "./support/results.ts";

/** Whether the install came from the cache, and what each example printed. */
async function check(repo, flags, env = {}) {
  const { report, code, stdout } = await runKibble(["--json", "--network", "none", ...flags, repo], { env });
  assert.equal(code, 0, stdout);
  const lines = report.checks.find(({ kind }) => kind === "example").steps.flatMap((step) => step.lines);
  return [report.checks[0].cached ?? false, ...lines.map(({ output }) => output.trim())];
}

Deno.test("--cache: a clone is kept across edits of the docs, and holds no --env value", async () => {
  const name = uniqueName();
  const docs = (...lines) => ({ "README.md": readme(cloneRecipe(name), lines) });
  const repo = makeRepo({ ...scriptProject(name), ...docs(name), "docs/old.md": "# Old\n" }, { name });
  const flags = ["--cache", "--env", "GIVEN=given-by-flag", "--env", "TAKEN"];
  const env = { TAKEN: "taken-from-host" };
  let found;
  try {
    assert.deepEqual(await check(repo, flags, env), [false, "woof"]);

    rmSync(`${repo}/docs`, { recursive: true });
    writeFiles(
      repo,
      docs("grep -c marker README.md", "ls -d * | grep -cx docs || :", "git status -s", "echo $GIVEN $TAKEN"),
    );
    assert.deepEqual(await check(repo, flags, env), [true, "1", "0", "", "given-by-flag ***"]);

    writeFiles(repo, { ...scriptProject(name, "growl"), ...docs(name) });
    assert.deepEqual(await check(repo, flags, env), [false, "growl"]);
    assert.deepEqual(await check(repo, flags.slice(1), env), [false, "growl"]);
  } finally {
    found = await discardKept(name, "env | grep -e -by- -e -from-; grep -rl -e given-by -e taken-from /kibble ~ /tmp");
  }
  assert.deepEqual(found, ["", ""]);
});

Deno.test("--cache: a published install is kept until there is another release", async () => {
  const name = uniqueName();
  // A bundle in the tree stands for the published one, and git is sent there for its address.
  const upstream = makeRepo(scriptProject(name, "one"), { name });
  const repo = makeRepo({
    "README.md": readme(cloneRecipe(name), [name, `cat /work/${name}/data.txt`]),
    "data.txt": "a",
  }, { name });
  const release = () => git(upstream, "bundle", "create", "--quiet", `${repo}/${name}.git`, "--all");
  const flags = ["--cache", "--source", "published", "--network", "install"].concat(
    ...[
      "COUNT=2",
      ...["git@github.com:acme/", "https://github.com/acme/"].flatMap((from, index) => [
        `KEY_${index}=url./work/${name}/.insteadOf`,
        `VALUE_${index}=${from}`,
      ]),
    ].map((setting) => ["--env", `GIT_CONFIG_${setting}`]),
  );
  try {
    release();
    assert.deepEqual(await check(repo, flags), [false, "one", "a"]);
    writeFiles(repo, { "data.txt": "b" });
    assert.deepEqual(await check(repo, flags), [true, "one", "b"]);
    writeFiles(upstream, scriptProject(name, "two"));
    git(upstream, "commit", "-qam", "Second release");
    release();
    assert.deepEqual(await check(repo, flags), [false, "two", "b"]);
  } finally {
    await discardKept(name);
  }
});

/** It takes the one flag that the shell words in `flag` give, and its version is new each time that it is asked. */
const moodyTool = (name, flag) =>
  `#!/bin/sh
flag=${flag}
case $1 in
  --version) echo 1.$(od -An -N4 -tu4 /dev/urandom | tr -d ' ') ;;
  --help) printf 'Usage: ${name} [options]\\n\\nOptions:\\n  %s  Bark\\n  --version  Say it\\n' $flag ;;
  $flag) echo WOOF ;;
  *) echo "unknown option $1" >&2; exit 2 ;;
esac
`;

async function answered(repo, env, ...flags) {
  const { report } = await runKibble(["--json", "--cache", "--network=none", "--source=checkout", ...flags, repo], {
    env,
  });
  return { version: report.checks[0].smoke, cached: report.checks[0].cached, findings: findingsIn(report) };
}

Deno.test("--cache: what a package's programs have answered is not asked again, and is never needed", async () => {
  const name = uniqueName();
  const docs = (flag) => ({
    "README.md": `${readme([`npm install -g ${name}`], [`${name} --loud`])}\nRun \`${name} ${flag}\` at night.\n`,
  });
  const repo = makeRepo({
    "package.json": JSON.stringify({ name, version: "1.0.0", bin: "cli.sh" }),
    "cli.sh": moodyTool(name, "--loud"),
    ...docs("--loud"),
  }, { name });
  const env = { XDG_CACHE_HOME: makeFolder(), TOKEN: "taken-from-host" };
  const answers = `${env.XDG_CACHE_HOME}/kibble/answers`;
  try {
    const { version } = await answered(repo, env);
    writeFiles(repo, docs("--quiet"));
    const findings = ["DRIFT README.md:11 unknown-flag"];
    assert.deepEqual(await answered(repo, env), { version, cached: true, findings });

    const [file] = readdirSync(answers);
    writeFiles(answers, { [file]: '{"scope": "", "ans' });
    const again = await answered(repo, env);
    assert.deepEqual([again.version === version, again.cached, again.findings], [false, true, findings]);

    await answered(repo, env, "--env", "TOKEN");
    assert.deepEqual(readdirSync(answers), [file]);
  } finally {
    await discardKept(name);
  }
});

Deno.test("--cache: a program built in place sees a document that was saved during the install, or since", async () => {
  const name = uniqueName();
  const repo = makeRepo({
    "tool.sh": moodyTool(name, `$(cat ~/${name}/docs/flag.md)`),
    "Makefile": `install:\n\tsleep 1; ln -s $$PWD/tool.sh /usr/local/bin/${name}\n`,
    "README.md": `${readme(cloneRecipe(name))}\nRun \`${name} --loud\` at night.\n`,
    "docs/flag.md": "--early\n",
  }, { name });
  const env = { XDG_CACHE_HOME: makeFolder() };
  try {
    const first = spawnKibble(["--cache", "--verbose", "--network=none", "--source=checkout", repo], { env });
    await follow(first.stderr)(/make install/);
    writeFiles(repo, { "docs/flag.md": "--loud\n" });
    await Promise.all([first.stdin.close(), new Response(first.stdout).text(), first.status]);
    const { cached, findings } = await answered(repo, env);
    assert.deepEqual([cached, findings], [true, []]);

    writeFiles(repo, { "docs/flag.md": "--renamed\n" });
    assert.deepEqual((await answered(repo, env)).findings, ["DRIFT README.md:9 unknown-flag"]);
  } finally {
    await discardKept(name);
  }
});

Deno.test("--cache: an edit of the docs or the config that breaks the install is seen", async () => {
  const name = uniqueName();
  const project = scriptProject(name);
  const repo = makeRepo({
    ...project,
    "dogctl.sh": "#!/no/such/shell\n",
    Makefile:
      `${project.Makefile}\tinstall dogctl.sh /usr/local/bin/dogctl\n\tinstall docs/guide.md /tmp\ncheck:\n\tfalse\n`,
    ".kibble.yml": "examples:\n  steps:\n    - match: make install check\n      nonzeroOk: true\n",
    "README.md": readme(cloneRecipe(name).with(2, "make install check")),
    "docs/guide.md": "# Guide\n",
  }, { name });
  const install = async () => {
    const [{ status, cached, binaries, detail }] =
      (await runKibble(["--json", "--cache", "--network=none", repo])).report.checks;
    return { summary: `${status}${cached ? " cached" : ""}`, binaries, detail };
  };
  try {
    assert.deepEqual((await install()).binaries, [name]);
    writeFiles(repo, { "docs/a.md": readme(["dogctl status <name>"]) });
    assert.equal((await install()).summary, "FAIL cached");

    rmSync(`${repo}/docs`, { recursive: true });
    assert.equal((await install()).summary, "PASS");
    rmSync(`${repo}/.kibble.yml`);
    const { summary, detail } = await install();
    assert.equal(summary, "FAIL");
    assert.match(detail, /cannot stat .docs\/guide.md/);
  } finally {
    await discardKept(name);
  }
});

Deno.test("--cache: the oldest snapshots go when it is too large, and any that is too old or superseded", () => {
  const kept = (key, days, gibibytes) => ({
    key,
    created: new Date(Date.now() - days * 864e5),
    bytes: gibibytes * 2 ** 30,
  });
  const keys = (snapshots) => current(snapshots).map(({ key }) => key);
  assert.deepEqual(keys([kept("a", 3, 2), kept("b", 1, 2), kept("c", 2, 2)]), ["b", "c"]);
  assert.deepEqual(keys([kept("a", 8, 0), kept("b", 6, 1)]), ["b"]);
  const key = "0".repeat(40);
  assert.deepEqual(keys([kept(`${key}1`, 2, 0), kept(`${key}2`, 1, 0)]), [`${key}2`]);
});
