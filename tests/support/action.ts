// Runs the steps of action.yml as GitHub's runner does: expressions resolved, each `run` in its own strict bash.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { ROOT, runProgram } from "./kibble.ts";
import { makeFolder } from "./repo.ts";

type Values = Record<string, string>;

interface Action {
  readonly inputs: Record<string, { readonly default: string }>;
  readonly outputs: Record<string, { readonly value: string }>;
  readonly runs: { readonly steps: readonly { readonly id: string; readonly env: Values; readonly run: string }[] };
}

export interface Job {
  readonly server: string;
  readonly workspace?: string;
  readonly inputs?: Values;
  /** What follows the `@` in `uses`. */
  readonly ref?: string;
  readonly event?: string;
}

export interface JobResult {
  readonly code: number;
  readonly log: string;
  readonly outputs: Values;
  readonly summary: string;
}

const action: Action = parse(readFileSync(join(ROOT, "action.yml"), "utf8"));

export async function runAction(job: Job): Promise<JobResult> {
  const { workspace = makeFolder(), ref = "v1.2.3", event = "push" } = job;
  const temp = makeFolder({ summary: "", path: "" });
  const context: Values = {
    "github.action_ref": ref,
    "github.action_repository": "acme/kibble",
    "github.repository": "acme/project",
  };
  for (const [name, input] of Object.entries(action.inputs)) {
    context[`inputs.${name}`] = job.inputs?.[name] ?? input.default;
  }

  let code = 0;
  let log = "";
  for (const step of action.runs.steps) {
    const files = makeFolder({ output: "", "step.sh": expand(step.run, context) });
    const env = {
      GITHUB_ACTIONS: "true",
      GITHUB_ACTION_PATH: ROOT,
      GITHUB_EVENT_NAME: event,
      GITHUB_OUTPUT: join(files, "output"),
      GITHUB_PATH: join(temp, "path"),
      GITHUB_SERVER_URL: job.server,
      GITHUB_STEP_SUMMARY: join(temp, "summary"),
      GITHUB_WORKSPACE: workspace,
      RUNNER_TEMP: temp,
      ...Object.fromEntries(Object.entries(step.env).map(([name, value]) => [name, expand(value, context)])),
    };
    const shell = ["bash", "--noprofile", "--norc", "-e", "-o", "pipefail", join(files, "step.sh")];
    const done = await runProgram(shell, { cwd: workspace, env });
    for (const [, name, value] of readFileSync(env.GITHUB_OUTPUT, "utf8").matchAll(/^([^=\n]+)=(.*)$/gm)) {
      context[`steps.${step.id}.outputs.${name}`] = value;
    }
    log += done.stdout + done.stderr;
    code = done.code;
    if (code !== 0) break;
  }
  const outputs = Object.entries(action.outputs).map(([name, { value }]) => [name, expand(value, context)]);
  return { code, log, outputs: Object.fromEntries(outputs), summary: readFileSync(join(temp, "summary"), "utf8") };
}

/** The Action's expressions use only names and `||`. */
function expand(text: string, context: Values): string {
  return text.replace(
    /\$\{\{(.*?)\}\}/g,
    (_, expression: string) => expression.split("||").map((name) => context[name.trim()]).find(Boolean) ?? "",
  );
}
