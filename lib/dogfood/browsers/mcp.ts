import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { clip } from "../../report/text.ts";
import { VERSION } from "../../version.ts";
import { within } from "../process/process.ts";
import { endTree } from "../process/tree.ts";
import type { Opening, Tool, ToolArguments } from "./browser.ts";

interface McpBrowser {
  tools(): Promise<Tool[]>;
  call(name: string, args: ToolArguments, signal: AbortSignal): Promise<{ text: string; image: Uint8Array }>;
}

/** The journey's own deadline is what ends a call. */
const timeout = 86_400_000;

/** Starts a browser's MCP server, which has a tool named `browser_close`. */
export async function connect(
  [command, ...args]: readonly string[],
  cwd: string,
  opening: Opening,
): Promise<McpBrowser> {
  const { project, signal } = opening;
  const transport = new StdioClientTransport({ command, args, cwd, env: { ...project.env }, stderr: "pipe" });
  let stderr = "";
  transport.stderr?.on("data", (chunk) => stderr = (stderr + chunk).slice(-10_000));
  const client = new Client({ name: "kibble", version: VERSION });
  const call: McpBrowser["call"] = async (name, args, signal) => {
    const { content, isError } = await client.callTool({ name, arguments: args }, { signal, timeout });
    const text = content.flatMap((part) => part.type === "text" ? part.text : []).join("\n");
    if (isError) throw new Error(text.replace(/^### Error\n/, ""));
    return { text, image: Uint8Array.fromBase64(content.find((part) => part.type === "image")?.data ?? "") };
  };
  // The client ends only the server itself, and would leave its children behind.
  const closeServer = transport.close.bind(transport);
  transport.close = () => {
    if (transport.pid) endTree(transport.pid);
    return closeServer();
  };
  opening.defer(async () => {
    await call("browser_close", {}, within(5)).catch(() => {});
    await transport.close();
  });
  await client.connect(transport, { signal, timeout }).catch((cause) => {
    const lines = stderr.trim().split("\n");
    throw new Error(clip(lines.find((line) => /^\w*error\b/i.test(line)) ?? (lines.at(-1) || cause.message), 400));
  });
  return { call, tools: async () => (await client.listTools(undefined, { signal })).tools };
}
