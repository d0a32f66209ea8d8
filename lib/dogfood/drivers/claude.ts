import { parseJson } from "../../advisor/http.ts";
import type { Agent } from "./program.ts";

export const claude: Agent = ({ prompt, gateway: { url, headers }, chosen, file }) => {
  const servers = file("mcp.json", JSON.stringify({ mcpServers: { browser: { type: "http", url, headers } } }));
  const tools = ["--mcp-config", servers, "--strict-mcp-config", "--allowedTools", "mcp__browser__*"];
  return { args: ["-p", "--output-format", "json", ...tools, ...chosen], input: prompt, lastMessage };
};

function lastMessage(stdout: string): string {
  // With `verbose` on, the result is the last of a list of messages.
  const { result, is_error, subtype } = Object([parseJson(stdout)].flat().at(-1));
  // This can be true while the subtype says "success".
  if (is_error) throw new Error(`claude reported an error: ${result ?? subtype}`);
  return typeof result === "string" ? result : stdout;
}
