import { z } from "zod";
import type { Browser, Tool } from "./browser.ts";

/** Checked here and left out of the tool's schema, since llama.cpp refuses a pattern that it cannot make a grammar of. */
const matching = (pattern: RegExp) => z.string().refine((text) => pattern.test(text), `must match ${pattern}`);
const ref = matching(/^@?[a-z]?\d[\w-]*$/i).describe("The element's reference in the last snapshot");
const url = z.url({ protocol: /^https?$/ });

const action = z.discriminatedUnion("name", [
  z.object({ name: z.literal("navigate"), url }).describe("Open an address"),
  z.object({ name: z.literal("snapshot") }).describe("Read the page"),
  z.object({ name: z.literal("click"), ref }).describe("Click an element"),
  z.object({ name: z.literal("fill"), ref, text: z.string() }).describe("Replace the text of a field"),
  z.object({ name: z.literal("select"), ref, value: z.string() }).describe("Choose an option of a list"),
  z.object({ name: z.literal("press"), key: matching(/^\w/) }).describe("Press a key, such as Enter"),
  z.object({ name: z.literal("back") }).describe("Go back one page"),
  z.object({ name: z.literal("wait"), seconds: z.number().min(0).max(20) }).describe("Wait for the page to change"),
]);

export type Action = z.infer<typeof action>;

/** For a browser that brings no tools of its own. `act` gives the page as it is after the action. */
export function pageTools(
  act: (action: Action, signal: AbortSignal) => Promise<string>,
): Pick<Browser, "tools" | "typingTools" | "call"> {
  return {
    tools: action.options.map(({ description, shape: { name, ...fields } }) =>
      toolOf(name.value, description!, fields)
    ),
    typingTools: ["fill"],
    call: (name, args, signal) => act(argumentsOf(action, { ...args, name }), signal),
  };
}

export function toolOf(name: string, description: string, fields: z.ZodRawShape): Tool {
  return { name, description, inputSchema: { ...z.toJSONSchema(z.object(fields), { io: "input" }), type: "object" } };
}

/** Throws words that a model can act on. */
export function argumentsOf<T>(schema: z.ZodType<T>, args: unknown): T {
  const { data, error } = schema.safeParse(args);
  if (error) throw new Error(z.prettifyError(error));
  return data;
}
