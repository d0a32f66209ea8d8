import type { Agent } from "./program.ts";

export const opencode: Agent = async ({ prompt, gateway: { url, headers }, chosen, file, ask }) => {
  const servers = { browser: { type: "remote", url, headers } };
  const major = Number((await ask("--version")).match(/\d+/)?.[0]);
  const config = file("opencode.json", JSON.stringify({ mcp: major >= 2 ? { servers } : servers }));
  return {
    args: ["run", ...major >= 2 ? ["--standalone"] : [], ...chosen],
    env: { OPENCODE_CONFIG: config },
    input: prompt,
  };
};
