import { checkOptions } from "../flags/check.ts";
import type { Mode } from "../command.ts";
import { toggle, UsageError } from "../flags/flag.ts";
import { say } from "../output.ts";
import { RESULT_FLAGS } from "../flags/report.ts";
import { interruptibly } from "../signals.ts";

export const mcp: Mode = {
  flag: toggle("mcp", "serve the plan_docs and check_docs tools to an agent, over stdio"),
  async run(args) {
    const idle = RESULT_FLAGS.find((flag) => args.get(flag));
    if (idle) throw new UsageError(`--mcp and --${idle.name} cannot be used together`);
    if (args.operands.length > 0) throw new UsageError("--mcp takes no PATH; each call of a tool names its own");
    const options = checkOptions(args);
    const { serve } = await import("../../mcp/server.ts");
    if (Deno.stdin.isTerminal()) await say("waiting for an MCP client on standard input; Ctrl-C ends it");
    return await interruptibly(async (signal) => {
      await serve(options, signal);
      return 0;
    });
  },
};
