import assert from "node:assert/strict";
import { DEFAULT_OPTIONS } from "../machine/options.ts";
import { checkOptions, rerunFlags, unsetVariableWarnings } from "./flags/check.ts";
import { COMMANDS } from "./commands/mod.ts";
import { UsageError } from "./flags/flag.ts";
import { flagsOf, parse } from "./parse.ts";

const parsed = (line, variables = {}) => parse(line.split(" ").filter(Boolean), COMMANDS, variables);
const options = async (line, variables) => checkOptions((await parsed(line, variables)).args);

const invocations = {
  "": ["run"],
  "run a": ["run", "a"],
  "-json a -timeout 4m b --strict": ["run", "a", "b"],
  "--json scan a": ["scan", "a"],
  "--image scan ./scan": ["run", "./scan"],
  "-- scan --json": ["run", "scan", "--json"],
  "merge a.json -strict b.json": ["merge", "a.json", "b.json"],
};
for (const [line, expected] of Object.entries(invocations)) {
  Deno.test(`parse: kibble ${line}`, async () => {
    const { command, args } = await parsed(line);
    assert.deepEqual([command.name, ...args.operands], expected);
  });
}

const settings = {
  "-examples=false": { examples: false },
  "--examples=false -examples": { examples: true },
  "-strict --isolate=true --cache=0": { strict: true, isolate: true, cache: false },
  "--timeout 2m -line-timeout=5": { installTimeoutSeconds: 120, lineTimeoutSeconds: 5 },
  "--only example,brew --only flag-check --lang sh,js": {
    only: ["example", "brew", "flag-check"],
    languages: ["sh", "js"],
  },
  "--shard 2/4 --changed-since origin/main": { shard: { index: 2, count: 4 }, changedSince: "origin/main" },
  "--env A=1=2 --env B= --env TOKEN --env UNSET": { env: { A: "1=2", B: "" }, secrets: { TOKEN: "s3" } },
  "": { network: "none", workers: 3, pull: DEFAULT_OPTIONS.pull, noFallback: true, images: { go: "g", base: "b" } },
  "--network open --workers 1 --image mine": { network: "open", workers: 1, images: { go: "g", base: "mine" } },
};
const variables = {
  TOKEN: "s3",
  KIBBLE_NETWORK: "none",
  KIBBLE_WORKERS: "3",
  KIBBLE_PULL: "",
  KIBBLE_NO_FALLBACK: "1",
  KIBBLE_IMAGE_GO: "g",
  KIBBLE_IMAGE_BASE: "b",
};
for (const [line, expected] of Object.entries(settings)) {
  Deno.test(`options: kibble ${line}`, async () => {
    const actual = await options(line, variables);
    assert.deepEqual(actual, { ...actual, ...expected });
  });
}

const mistakes = {
  "-jsn": /Did you mean --json\?/,
  "--line-timout=5": /Did you mean --line-timeout\?/,
  "--runtime dokcer": /Did you mean docker\?/,
  "--only exmple": /Did you mean example\?/,
  "--timeout soon": /--timeout: "soon" is not a duration/,
  "--timeout": /--timeout needs a value/,
  "--baseline --json": /--baseline needs a value/,
  "--workers 0": /above zero/,
  "--workers -1": /above zero/,
  "--shard 0/2": /I\/N/,
  "--shard 3/2": /I\/N/,
  "--strict=maybe": /neither true nor false/,
  "--env 1A=x": /not a variable's name/,
  "--report junit": /FORMAT=FILE/,
  "--report juint=a.xml": /Did you mean junit\?/,
  "--webhook file:///a": /http/,
  "--ca-cert /dev/null": /no PEM certificate/,
  "merge": /missing required argument/,
  "merge a --cache": /unknown option '--cache'/,
  "-5 a": /unknown option '-5'/,
  "shell a:1 b:2": /too many arguments/,
  "doctor now": /too many arguments/,
};
for (const [line, message] of Object.entries(mistakes)) {
  Deno.test(`usage: kibble ${line}`, async () => {
    await assert.rejects(parsed(line), (error) => error instanceof UsageError && message.test(error.message));
  });
}

Deno.test("usage: a bad variable is named, unless a flag overrides it", async () => {
  await assert.rejects(options("", { KIBBLE_PULL: "often" }), /KIBBLE_PULL: "often"/);
  assert.equal((await options("--pull never", { KIBBLE_PULL: "often" })).pull, "never");
});

Deno.test("--env: an unset variable is a warning, and a value is never repeated", async () => {
  const { args } = await parsed("--env UNSET --env KEY=s3 --source checkout --json");
  assert.match(unsetVariableWarnings(args).join(), /^--env UNSET: [^:]*$/);
  assert.deepEqual(rerunFlags(args), ["--source checkout", "--env UNSET", "--env KEY"]);
});

Deno.test("every command and flag is in its help and in docs/cli.md", async () => {
  const manual = Deno.readTextFileSync(new URL("../../docs/cli.md", import.meta.url));
  for (const command of COMMANDS) {
    assert.ok(manual.includes(`kibble ${command.name}`), command.name);
    for (const { name } of flagsOf(command)) {
      for (const text of [manual, (await parsed(`help ${command.name}`)).text]) {
        assert.match(text, new RegExp(`--${name}(?![\\w-])`));
      }
    }
  }
});
