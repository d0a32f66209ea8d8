import { createMcpHandler, Server } from "@modelcontextprotocol/server";
import { VERSION } from "../../version.ts";
import type { Toolbox } from "../toolbox.ts";

export interface Gateway extends AsyncDisposable {
  readonly url: string;
  readonly token: string;
  readonly headers: Readonly<Record<string, string>>;
}

/** Serves the toolbox over MCP on loopback, so that a program uses the browser whose evidence kibble keeps. */
export function openGateway(toolbox: Toolbox): Gateway {
  const token = crypto.randomUUID();
  const Authorization = `Bearer ${token}`;
  const handler = createMcpHandler(() => {
    const server = new Server({ name: "browser", version: VERSION }, { capabilities: { tools: {} } });
    server.setRequestHandler("tools/list", async () => ({ tools: await toolbox.tools() }));
    server.setRequestHandler("tools/call", async ({ params }) => {
      const { text, image, isError } = await toolbox.call(params.name, params.arguments ?? {});
      const images = image ? [{ type: "image" as const, mimeType: "image/png", data: image.toBase64() }] : [];
      return { content: [{ type: "text", text }, ...images], isError };
    });
    return server;
  });
  const closing = new AbortController();
  const server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {}, signal: closing.signal },
    async (request) => {
      const { url, method, headers } = request;
      if (headers.get("authorization") !== Authorization) return new Response(null, { status: 403 });
      // A copy, since Deno prints a warning when the handler listens to the signal of the original.
      return await handler.fetch(new Request(url, { method, headers, body: request.body && await request.bytes() }));
    },
  );
  return {
    url: `http://127.0.0.1:${server.addr.port}/mcp`,
    token,
    headers: { Authorization },
    async [Symbol.asyncDispose]() {
      await handler.close();
      closing.abort();
    },
  };
}
