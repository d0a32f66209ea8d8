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
    (request) =>
      request.headers.get("authorization") === Authorization
        ? handler.fetch(request)
        : new Response(null, { status: 403 }),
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
