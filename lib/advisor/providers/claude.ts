import { z } from "zod";
import { ModelError, postJson } from "../http.ts";
import { type Provider, withoutBounds } from "./provider.ts";

const message = z.object({
  stop_reason: z.string().nullish(),
  content: z.array(z.object({ type: z.string(), text: z.string().optional() })),
});

const CUT_SHORT = ["max_tokens", "model_context_window_exceeded", "schema_enforcement_failed"];

export const claude: Provider = {
  names: ["claude", "anthropic"],
  chosenBy: ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"],
  defaultModel: "claude-haiku-4-5",
  atOnce: 4,
  async ask({ instructions, material, maxTokens, schema, ...patience }, model, env) {
    const { ANTHROPIC_API_KEY: key, ANTHROPIC_AUTH_TOKEN: token, ANTHROPIC_BASE_URL: baseUrl } = env;
    if (!key && !token && !baseUrl) throw new ModelError("there is no key; set ANTHROPIC_API_KEY");
    const headers = {
      "anthropic-version": "2023-06-01",
      ...key ? { "x-api-key": key } : token && { authorization: `Bearer ${token}` },
    };
    // No temperature: newer models refuse one.
    const body = {
      model,
      max_tokens: maxTokens,
      system: instructions,
      messages: [{ role: "user", content: material }],
      output_config: schema && { format: { type: "json_schema", schema: withoutBounds(schema) } },
    };
    const url = `${(baseUrl || "https://api.anthropic.com").replace(/\/$/, "")}/v1/messages`;
    const { data } = message.safeParse(await postJson(url, body, { headers, ...patience }));
    if (!data) throw new ModelError("the answer is not a message; check ANTHROPIC_BASE_URL");
    return {
      text: data.content.map(({ type, text = "" }) => type === "text" ? text : "").join(""),
      ending: data.stop_reason === "refusal"
        ? "refused"
        : CUT_SHORT.includes(data.stop_reason ?? "")
        ? "cut-short"
        : "complete",
    };
  },
};
