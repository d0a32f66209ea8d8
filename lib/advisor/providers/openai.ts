import { z } from "zod";
import { ModelError, type Patience, postJson } from "../http.ts";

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
export type ChatCompletion = z.infer<typeof completion>;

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
