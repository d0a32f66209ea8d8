import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { namesIn } from "../stored.ts";
import type { Agent } from "./program.ts";

/** Two programs have this name. Only the older has `--print`, reads standard input and takes an MCP file. */
export const kimi: Agent = async ({ prompt, gateway: { url, headers }, env, chosen, file, ask }) => {
  const servers = file("mcp.json", JSON.stringify({ mcpServers: { browser: { url, headers } } }));
  if (/--print(?![\w-])/.test(await ask("--help"))) {
    return { args: ["--print", "--quiet", "--mcp-config-file", servers, ...chosen], input: prompt };
  }
  // The newer finds its servers in its home, so it gets one that links to the user's sign-in and settings.
  const [home, theirs] = [join(dirname(servers), "kimi"), env.KIMI_CODE_HOME || join(homedir(), ".kimi-code")];
  Deno.mkdirSync(home);
  Deno.renameSync(servers, join(home, "mcp.json"));
  for (const name of namesIn(theirs)) if (name !== "mcp.json") Deno.symlinkSync(join(theirs, name), join(home, name));
  return {
    args: ["-p", `Read the file ${file("task.md", prompt)} and do what it says.`, ...chosen],
    env: { KIMI_CODE_HOME: home },
  };
};
