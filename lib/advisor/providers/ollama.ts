import { z } from "zod";
import { ModelError, postJson } from "../http.ts";
import type { Provider } from "./provider.ts";

const reply = z.object({ message: z.object({ content: z.string() }), done_reason: z.string().optional() });

export const ollama: Provider = {
  names: ["ollama"],
  chosenBy: ["OLLAMA_HOST"],
  defaultModel: "llama3.2",
  atOnce: 1,
  async ask({ instructions, material, maxTokens, schema, ...patience }, model, env) {
    const { Ollama } = await import("ollama/browser");
    const client = new Ollama({
      host: reachable(env.OLLAMA_HOST ?? ""),
      // The client has no deadline or retry of its own, and cannot abort a call that is not streamed.
      fetch: async (url, init) => Response.json(await postJson(String(url), JSON.parse(String(init?.body)), patience)),
    });
    const request = {
      model,
      messages: [{ role: "system", content: instructions }, { role: "user", content: material }],
      format: schema,
      think: false,
      // Left to itself, the server cuts input that does not fit, and says nothing.
      truncate: false,
      options: { temperature: 0, num_ctx: 4096, num_predict: maxTokens },
    };
    const answered = await client.chat(request).catch((error) => {
      if (!(error instanceof ModelError && error.status === 404)) throw error;
      throw new ModelError(`${error.message}; run \`ollama pull ${model}\`, or set KIBBLE_ADVISOR_MODEL`, 404);
    });
    const { data } = reply.safeParse(answered);
    if (!data) throw new ModelError("the answer is not a chat reply; check OLLAMA_HOST");
    return { text: data.message.content, ending: data.done_reason === "length" ? "cut-short" : "complete" };
  },
};

/** The server reads the same variable, so it may hold the address to listen on. */
function reachable(setting: string): string {
  const host = setting.replace(
    /^(\w+:\/\/)?(?:0\.0\.0\.0|\[::\]|::$|(?=:\d)|$)/,
    (_, scheme = "") => `${scheme}127.0.0.1`,
  );
  if (URL.canParse(host.includes("://") ? host : `http://${host}`)) return host;
  throw new ModelError("OLLAMA_HOST is not an address; write it as 127.0.0.1:11434");
}
