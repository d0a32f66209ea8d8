import { join } from "node:path";
import type { Config } from "../config.ts";
import { complaintOf, installed, runProgram } from "../process/process.ts";
import type { Variables } from "../project.ts";
import type { Driver } from "./driver.ts";
import { type Gateway, openGateway } from "./gateway.ts";

export interface Setting {
  readonly prompt: string;
  readonly gateway: Gateway;
  readonly env: Variables;
  /** The user's choice of model, and their own arguments. */
  readonly chosen: readonly string[];
  /** Writes a private file, and gives its path. */
  file(name: string, text: string): string;
  /** What the program prints for one flag. */
  ask(flag: string): Promise<string>;
}

export interface Invocation {
  readonly args: readonly string[];
  readonly env?: Variables;
  readonly input?: string;
  /** Finds the last message, where it is not simply what was printed. Throws if the program reports an error. */
  lastMessage?(stdout: string): string;
}

/** How one agent program is started. The prompt holds a password, so it is never an argument. */
export type Agent = (setting: Setting) => Invocation | Promise<Invocation>;

export function programDriver(config: Extract<Config["driver"], { args: string[] }>, agent: Agent): Driver {
  return {
    isProgram: true,
    async follow({ project, prompt, toolbox, scope, scratch, variables, signal, log }) {
      const command = installed(project, config.command ?? [config.kind], "install it, or choose another driver");
      const launch = { cwd: scope, env: { ...project.env, ...variables }, signal };
      await using gateway = openGateway(toolbox);
      const { args, env, input, lastMessage } = await agent({
        prompt,
        gateway,
        env: launch.env,
        chosen: [...config.model ? ["--model", config.model] : [], ...config.args],
        file(name, text) {
          Deno.writeTextFileSync(join(scratch, name), text);
          return join(scratch, name);
        },
        ask: async (flag) => (await runProgram([...command, flag], launch)).stdout,
      });
      const exit = await runProgram([...command, ...args], { ...launch, env: { ...launch.env, ...env }, input });
      log("stdout", exit.stdout);
      log("stderr", exit.stderr);
      const message = lastMessage?.(exit.stdout) ?? exit.stdout;
      if (exit.code !== 0) throw new Error(`${config.kind} ${complaintOf(exit, project.masks.all)}`);
      return message;
    },
  };
}
