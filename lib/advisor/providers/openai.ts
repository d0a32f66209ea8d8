import { z } from "zod";
import { ModelError, type Patience, postJson } from "../http.ts";
import { type Provider, withoutBounds } from "./provider.ts";

export interface ChatServer extends Patience {
  /** With its `/v1`. */
  readonly baseUrl: string;
  readonly apiKey?: string;
}

const toolCall = z.looseObject({
  id: z.string().optional(),
  function: z.object({
    name: z.string(),
    // JSON text by the contract, though some servers give the object itself.
    arguments: z.unknown().transform((given) => typeof given === "string" ? given : JSON.stringify(given ?? {})),
  }),
});

const completion = z.object({
  choices: z.array(z.object({
    finish_reason: z.string().nullish(),
    message: z.looseObject({
      content: z.string().nullish(),
      refusal: z.string().nullish(),
      tool_calls: z.array(toolCall).nullish(),
    }),
  })).min(1),
  usage: z.object({ prompt_tokens: z.number(), completion_tokens: z.number() }).optional().catch(undefined),
});

/** As the server sent it, with at least one choice. */
type ChatCompletion = z.infer<typeof completion>;

/** One request to any OpenAI-style server. `body` is sent as it is, so redact it first. Throws as `postJson` does. */
export async function chatCompletion(
  { baseUrl, apiKey, signal, timeoutSeconds }: ChatServer,
  body: Readonly<Record<string, unknown>>,
): Promise<ChatCompletion> {
  const headers = apiKey ? { authorization: `Bearer ${apiKey}` } : undefined;
  const url = `${baseUrl.replace(/\/$/, "")}/chat/completions`;
  const { data } = completion.safeParse(await postJson(url, body, { headers, signal, timeoutSeconds }));
  if (!data) throw new ModelError("the answer is not a chat completion; check that the address ends in /v1");
  return data;
}

export const openai: Provider = {
  names: ["openai", "chatgpt"],
  chosenBy: ["OPENAI_API_KEY"],
  defaultModel: "gpt-5.4-mini",
  atOnce: 4,
  async ask({ instructions, material, maxTokens, schema, ...patience }, model, env) {
    const { OPENAI_API_KEY: apiKey, OPENAI_BASE_URL: baseUrl } = env;
    if (!apiKey && !baseUrl) throw new ModelError("there is no key; set OPENAI_API_KEY");
    const { choices } = await chatCompletion({ baseUrl: baseUrl || "https://api.openai.com/v1", apiKey, ...patience }, {
      model,
      max_completion_tokens: maxTokens,
      messages: [{ role: "system", content: instructions }, { role: "user", content: material }],
      response_format: schema &&
        { type: "json_schema", json_schema: { name: "answer", strict: true, schema: withoutBounds(schema) } },
    });
    const [{ message, finish_reason: finish }] = choices;
    const isRefusal = message.refusal || finish === "content_filter";
    return {
      text: message.content ?? "",
      ending: isRefusal ? "refused" : finish === "length" ? "cut-short" : "complete",
    };
  },
};
