import type { Answer, Environment } from "./providers/provider.ts";

// deno-lint-ignore no-explicit-any
type Json = any;

interface Received {
  readonly path: string;
  readonly headers: Headers;
  readonly body: Json;
  /** The last message's text. */
  readonly material: string;
}

interface Vendor {
  readonly name: string;
  readonly path: string;
  env(origin: string): Environment;
  answer(text: string, ending?: Answer["ending"]): Response;
}

export const KEY = "the key of the loopback model";

/** Each vendor's wire format, as its own SDK or server defines it. */
export const VENDORS: readonly Vendor[] = [
  {
    name: "claude",
    path: "/v1/messages",
    env: (origin) => ({ ANTHROPIC_API_KEY: KEY, ANTHROPIC_BASE_URL: origin }),
    answer: (text, ending = "complete") =>
      Response.json({
        type: "message",
        content: [{ type: "thinking", thinking: "Let me see." }, { type: "text", text }],
        stop_reason: { "complete": "end_turn", "cut-short": "max_tokens", "refused": "refusal" }[ending],
      }),
  },
  {
    name: "openai",
    path: "/v1/chat/completions",
    env: (origin) => ({ OPENAI_API_KEY: KEY, OPENAI_BASE_URL: `${origin}/v1` }),
    answer: (text, ending) =>
      Response.json({
        choices: [{
          message: ending === "refused" ? { content: null, refusal: text } : { content: text, refusal: null },
          finish_reason: ending === "cut-short" ? "length" : "stop",
        }],
      }),
  },
  {
    name: "ollama",
    path: "/api/chat",
    env: (origin) => ({ OLLAMA_HOST: origin.replace("http://", "") }),
    // Ollama has no field for a refusal: its models refuse in prose.
    answer: (text, ending) =>
      Response.json({
        message: { content: text },
        done: true,
        done_reason: ending === "cut-short" ? "length" : "stop",
      }),
  },
];

interface ModelServer extends AsyncDisposable {
  readonly origin: string;
  readonly received: readonly Received[];
}

/** A model on loopback. It hangs on a request for which `respond` gives nothing. */
export function serveModel(respond: (request: Received, index: number) => Response | undefined): ModelServer {
  const received: Received[] = [];
  const ended = Promise.withResolvers<Response>();
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const body = await request.json();
    const { headers, url } = request;
    received.push({ path: new URL(url).pathname, headers, body, material: body.messages.at(-1).content });
    return respond(received.at(-1)!, received.length - 1) ?? (await ended.promise).clone();
  });
  return {
    origin: `http://127.0.0.1:${server.addr.port}`,
    received,
    async [Symbol.asyncDispose]() {
      ended.resolve(new Response());
      await server.shutdown();
    },
  };
}
