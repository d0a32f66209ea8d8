import { deepEqual, equal, match } from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { runKibble, runProgram } from "./support/kibble.ts";
import { fence } from "./support/plan.ts";
import { makeRepo, writeFiles } from "./support/repo.ts";

const OFFLINE = ["--network", "none"];
const README = `${fence("./greet")}## Old\n${fence("false")}## Yours\n${fence("./greet <colour>")}`;

Deno.test("init writes what is green today, and red once a verified line breaks", async () => {
  const cwd = makeRepo({ "README.md": README, "greet": "#!/bin/sh\necho hi\n" });
  const run = (...args) => runKibble([...args, ...OFFLINE], { cwd });
  match((await run("init", "--diff")).stdout, /^\+source: checkout$/m);
  equal(existsSync(`${cwd}/.kibble.yml`), false);

  const { code, stdout } = await run("init");
  equal(code, 0);
  match(stdout, /To verify more lines:\n {2}1 line, first README.md:15/);
  deepEqual((await runProgram(["actionlint"], { cwd })).stdout, "");
  equal((await run()).code, 0);
  match((await run("--min-verified", "90")).stdout, /Failed: only 66% of the lines/);

  writeFiles(cwd, { "greet": "#!/bin/sh\nexit 1\n", ".kibble.yml": `${readFileSync(`${cwd}/.kibble.yml`)}# mine\n` });
  equal((await run()).code, 1);
  match((await run("init")).stdout, /kept +\.kibble\.yml/);
  match(readFileSync(`${cwd}/.kibble.yml`, "utf8"), /# mine/);
});
