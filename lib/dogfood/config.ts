import { z } from "zod";
import { FORMAT, version } from "./stored.ts";

export const STAGES = ["preflight", "pre_scenario", "post_scenario", "pre_digest", "post_digest"] as const;
export const PROGRAMS = ["claude", "codex", "kimi", "opencode"] as const;
const BROWSERS = ["playwright-mcp", "agent-browser", "stagehand"] as const;

export type Stage = typeof STAGES[number];

const text = z.string().min(1);
const command = z.array(text).min(1).optional();
const args = z.array(z.string()).default([]);

export const webAddress = z.url({ protocol: /^https?$/, error: "expected an address such as http://localhost:3000" })
  .refine((url) => !URL.parse(url)?.password, "keep passwords in the credentials file, not in an address");

/** Timers overflow at 24 days; a day is ample. */
export const seconds = z.number().positive().max(86_400);

export function isTimeZone(name: string): boolean {
  try {
    return !/^[+-]/.test(Temporal.Now.zonedDateTimeISO(name).timeZoneId) && /^[a-z]/i.test(name);
  } catch {
    return false;
  }
}

const chat = { apiKeyEnv: text.optional(), maxTurns: z.int().positive().default(200) };

const driver = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("plain") }),
  z.strictObject({ kind: z.enum(PROGRAMS), model: text.optional(), command, args }),
  z.strictObject({ kind: z.literal("llama-cpp"), baseUrl: webAddress, model: text.optional(), ...chat }),
  z.strictObject({ kind: z.literal("openai"), baseUrl: webAddress.optional(), model: text, ...chat }),
]);

const browser = z.strictObject({
  kind: z.enum(BROWSERS).default("playwright-mcp"),
  command,
  executablePath: text.optional(),
  args,
});

const tracker = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("files") }),
  z.strictObject({
    kind: z.literal("github"),
    repo: text.optional(),
    labels: z.array(text).default([]),
    digestIssue: z.int().positive().transform(String).optional(),
  }),
  z.strictObject({
    kind: z.literal("linear"),
    team: text,
    digestIssue: text.optional(),
    apiKeyEnv: text.default("LINEAR_API_KEY"),
    url: webAddress.default("https://api.linear.app/graphql"),
  }),
]);

const portal = z.strictObject({ id: z.string().regex(/^[\w-]+$/, "use letters, digits, - and _"), url: webAddress });

export const configSchema = z.strictObject({
  version: version.default(FORMAT),
  project: text.optional(),
  portals: z.array(portal).min(1)
    .refine((all) => new Set(all.map(({ id }) => id)).size === all.length, "two portals have the same id"),
  driver: driver.prefault({ kind: "claude" }),
  browser: browser.prefault({}),
  tracker: tracker.prefault({ kind: "files" }),
  lifecycle: z.partialRecord(z.enum(STAGES), z.array(text)).default({}),
  hookTimeoutSeconds: seconds.default(600),
  skipKinds: z.array(text).default(["draft"]),
  promptHints: z.array(text).default([]),
  timezone: text.refine(isTimeZone, "expected a zone such as America/New_York").optional(),
});

export type Config = z.infer<typeof configSchema>;
export type Portal = Config["portals"][number];
