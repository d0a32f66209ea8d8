import { readText } from "../stored.ts";
import type { Agent } from "./program.ts";

export const codex: Agent = ({ prompt, gateway, chosen, file }) => {
  const answer = file("answer.txt", "");
  const server = {
    url: gateway.url,
    bearer_token_env_var: "DOGFOOD_BROWSER_TOKEN",
    // Unattended, a call that needs approval is cancelled.
    default_tools_approval_mode: "approve",
    startup_timeout_sec: 120,
    tool_timeout_sec: 120,
  };
  const settings = Object.entries(server).flatMap((
    [key, value],
  ) => ["-c", `mcp_servers.browser.${key}=${JSON.stringify(value)}`]);
  const flags = ["--skip-git-repo-check", "--sandbox", "workspace-write", "--output-last-message", answer];
  return {
    args: ["exec", ...flags, ...settings, ...chosen, "-"],
    env: { DOGFOOD_BROWSER_TOKEN: gateway.token },
    input: prompt,
    lastMessage: (stdout) => readText(answer) || stdout,
  };
};
