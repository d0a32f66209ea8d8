import { ModelError, parseJson } from "../../advisor/http.ts";
import { chatCompletion, type ChatServer } from "../../advisor/providers/openai.ts";
import { clip } from "../../report/text.ts";
import type { Config } from "../config.ts";
import type { Driver, Task } from "./driver.ts";

type ChatConfig = Extract<Config["driver"], { maxTurns: number }>;

interface Message {
  readonly role: string;
  readonly content: string;
  readonly [field: string]: unknown;
}

/** Old snapshots are useless, and would soon fill a local model's context. */
const WHOLE_RESULTS = 3;
const LONGEST = { recent: 40_000, old: 400 };

/** Calls the browser's tools for a model on any OpenAI-style server, until it answers without calling one. */
export function chatLoop(config: ChatConfig): Driver {
  return {
    isProgram: false,
    async follow(task) {
      const server = serverOf(config, task);
      const tools = (await task.toolbox.tools()).map(({ name, description, inputSchema }) => (
        { type: "function", function: { name, description, parameters: inputSchema } }
      ));
      const messages: Message[] = [{ role: "user", content: task.prompt }];
      let settings = {};
      const ask = () =>
        chatCompletion(server, { model: config.model, messages: shortened(messages), tools, ...settings });
      for (let turn = 1; turn <= config.maxTurns; turn++) {
        const { choices } = await ask().catch((error) => {
          // Some models take tools only with reasoning off, and others refuse the setting.
          if (!(error instanceof ModelError && error.status === 400 && error.message.includes("reasoning_effort"))) {
            throw error;
          }
          settings = { reasoning_effort: "none" };
          return ask();
        });
        const [{ message, finish_reason }] = choices;
        const content = message.content ?? "";
        if (content) task.log("stdout", `${content}\n`);
        if (message.refusal) throw new Error(`the model refused: ${message.refusal}`);
        if (finish_reason === "length") throw new Error("the model's answer was cut off; give it a larger context");
        // It has seen nothing of the app, so its FAIL would be as untrue as its PASS.
        if (turn === 1 && !message.tool_calls?.length) {
          throw new Error("the model called no tool; use a model and a chat template that support tool calls");
        }
        if (!message.tool_calls?.length) return withoutThoughts(content);
        const calls = message.tool_calls.map((call, index) => (
          { ...call, type: "function", id: call.id || `call_${turn}_${index}` }
        ));
        messages.push({ ...message, role: "assistant", content, tool_calls: calls });
        for (const { id, function: { name, arguments: args } } of calls) {
          const { text } = await task.toolbox.call(name, parseJson(args.trim() || "{}"));
          messages.push({ role: "tool", tool_call_id: id, content: text });
        }
      }
      throw new Error(`the model gave no verdict in ${config.maxTurns} turns; raise driver.maxTurns`);
    },
  };
}

function serverOf(
  { kind, baseUrl, apiKeyEnv }: ChatConfig,
  { project: { env }, signal, timeoutSeconds }: Task,
): ChatServer {
  if (apiKeyEnv && !env[apiKeyEnv]) throw new Error(`${apiKeyEnv} is not set; export it, or put it in the credentials`);
  // The user's OpenAI key goes to another server only if they name it.
  const apiKey = apiKeyEnv ? env[apiKeyEnv] : kind === "openai" && !baseUrl ? env.OPENAI_API_KEY : undefined;
  return { baseUrl: baseUrl ?? (env.OPENAI_BASE_URL || "https://api.openai.com/v1"), apiKey, signal, timeoutSeconds };
}

function shortened(messages: readonly Message[]): Message[] {
  const recent = messages.filter(({ role }) => role === "tool").slice(-WHOLE_RESULTS);
  return messages.map((message) =>
    message.role === "tool"
      ? { ...message, content: clip(message.content, recent.includes(message) ? LONGEST.recent : LONGEST.old) }
      : message
  );
}

/** Some servers leave the reasoning in the answer, where a drafted sentinel would count. */
function withoutThoughts(content: string): string {
  return content.split("</think>").at(-1)!;
}
