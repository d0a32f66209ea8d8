import { homedir } from "node:os";
import { relative } from "node:path";
import { openProject } from "../../dogfood/project.ts";
import * as scaffold from "../../dogfood/scaffold.ts";
import type { Command } from "../command.ts";
import { choice, type Flag, oneOf, toggle } from "../flags/flag.ts";
import { address, show } from "./shared.ts";

const URL_FLAG: Flag<string> = {
  name: "url",
  value: "URL",
  help: "the app's address (default: http://localhost:3000)",
  parse: address,
};
const FORCE = toggle("force", "replace what is there");
const SCOPE = choice("scope", ["project", "global"], "where to install them (default: project)");

const UNLESS_FORCED = "What was there is kept; --force replaces it.";

async function list(files: readonly scaffold.Written[], advice: string | false): Promise<number> {
  const near = (path: string) => path.startsWith(Deno.cwd()) ? relative(Deno.cwd(), path) : path;
  await show(files.map(({ outcome, path }) => `${outcome.padEnd(8)}${near(path)}\n`).join(""));
  if (advice) await show(`\n${advice}\n`);
  return 0;
}

export const init: Command = {
  name: "init",
  help: "write dogfoodrc.json, an example scenario and skills; never overwrites",
  flags: { "Project": [URL_FLAG] },
  run: (args) =>
    list(
      scaffold.init(Deno.cwd(), args.get(URL_FLAG) ?? "http://localhost:3000"),
      "Check the address and the driver in dogfoodrc.json, start your app, then run:\n" +
        "  npm install --save-dev @playwright/mcp\n  kibble dogfood --scenario example",
    ),
};

export const credentials: Command = {
  name: "credentials",
  help: "create the git-ignored file of test users",
  operands: "<init>",
  flags: {},
  run({ operands: [verb] }) {
    oneOf(["init"], verb);
    return list(scaffold.initCredentials(openProject(Deno.cwd())), "Fill in each test user's email and password.");
  },
};

export const context: Command = {
  name: "context",
  help: "write the project's map, which every prompt includes",
  operands: "<generate>",
  flags: { "Files": [FORCE] },
  run(args) {
    oneOf(["generate"], args.operands[0]);
    const file = scaffold.generateContext(openProject(Deno.cwd()), args.get(FORCE) ?? false);
    return list([file], file.outcome === "kept" && UNLESS_FORCED);
  },
};

export const skills: Command = {
  name: "skills",
  help: "install the skills for Claude Code and Codex",
  operands: "<install>",
  flags: { "Files": [SCOPE, FORCE] },
  run(args) {
    oneOf(["install"], args.operands[0]);
    const base = args.get(SCOPE) === "global" ? homedir() : openProject(Deno.cwd()).root;
    const files = scaffold.installSkills(base, args.get(FORCE) ?? false);
    return list(files, files.some(({ outcome }) => outcome === "kept") && UNLESS_FORCED);
  },
};
