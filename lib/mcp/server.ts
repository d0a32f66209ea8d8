import { McpServer, type ServerContext } from "@modelcontextprotocol/server";
import { serveStdio, StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import pLimit, { type LimitFunction } from "p-limit";
import type { CheckOptions } from "../machine/options.ts";
import type { Progress } from "../machine/progress.ts";
import { VERSION } from "../version.ts";
import { checkDocs } from "./check_docs.ts";
import { brief, CURSOR, PAGE_FIELDS, Pages } from "./pages.ts";
import { planDocs } from "./plan_docs.ts";
import type { Tool } from "./tool.ts";

const TOOLS: readonly Tool[] = [planDocs, checkDocs];
const HEARTBEAT_MILLISECONDS = 5000;

/** Serves until the client leaves or `signal` is aborted, and returns once every container is gone. */
export async function serve(options: CheckOptions, signal: AbortSignal): Promise<void> {
  const closed = Promise.withResolvers<void>();
  const transport = new class extends StdioServerTransport {
    override close(): Promise<void> {
      return super.close().finally(closed.resolve);
    }
  }();
  // One run at a time, so that --workers bounds the containers of the whole server.
  const turn = pLimit(1);
  const connection = serveStdio(() => {
    const server = new McpServer({ name: "kibble", version: VERSION });
    for (const tool of TOOLS) register(server, tool, options, tool.runs ? turn : pLimit(Infinity));
    return server;
  }, { transport });
  signal.addEventListener("abort", () => connection.close());
  await closed.promise;
  await turn(() => {});
}

function register(server: McpServer, tool: Tool, options: CheckOptions, turn: LimitFunction): void {
  const pages = new Pages();
  const description = {
    description: tool.description,
    inputSchema: tool.input.extend({ cursor: CURSOR }).strict(),
    outputSchema: tool.output.extend(PAGE_FIELDS),
    annotations: { readOnlyHint: !tool.runs, destructiveHint: false, openWorldHint: tool.runs },
  };
  server.registerTool(tool.name, description, async ({ cursor, ...input }, { mcpReq: request }) => {
    const run = (progress: Progress) =>
      turn(() => {
        request.signal.throwIfAborted();
        return tool.answer(input, options, { progress, signal: request.signal });
      });
    const page = cursor ? pages.next(String(cursor)) : pages.first(await withProgress(request, run));
    return { structuredContent: page, content: [{ type: "text", text: JSON.stringify(page) }] };
  });
}

/** Tells of each task, and repeats what is going on through a long build, which a client would take for a hang. */
async function withProgress<Result>(
  request: ServerContext["mcpReq"],
  work: (progress: Progress) => Promise<Result>,
): Promise<Result> {
  const progressToken = request._meta?.progressToken;
  let sent = 0;
  let latest = "starting";
  const send = () => {
    if (progressToken === undefined || request.signal.aborted) return;
    const params = { progressToken, progress: ++sent, message: brief(latest, 200) };
    // A client that has gone is noticed by the transport.
    request.notify({ method: "notifications/progress", params }).catch(() => {});
  };
  const heartbeat = setInterval(send, HEARTBEAT_MILLISECONDS);
  try {
    return await work((event) => {
      const news = event.type === "activity" ? event.text : event.type === "finished" && event.check?.status;
      latest = `${event.task}: ${news || event.type}`;
      if (event.type !== "activity") send();
    });
  } finally {
    clearInterval(heartbeat);
  }
}
