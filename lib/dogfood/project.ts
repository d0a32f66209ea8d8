import { existsSync } from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import process from "node:process";
import { Problem } from "../problem.ts";
import { type Config, configSchema } from "./config.ts";
import { type Credentials, readCredentials } from "./credentials.ts";
import { type Masks, masksOf } from "./mask.ts";
import { readStored } from "./stored.ts";

export const CONFIG_FILE = "dogfoodrc.json";

const PLACES = {
  ignore: ".gitignore",
  credentials: "config/credentials.json",
  context: "context/project.md",
  scenarios: "scenarios",
  sessions: "sessions",
  digests: "digests",
  issues: "issues",
  state: "state",
} as const;

export type Variables = Readonly<Record<string, string>>;

export interface Project {
  readonly root: string;
  readonly name: string;
  readonly config: Config;
  readonly credentials: Credentials;
  /** For every program that is started. */
  readonly env: Variables;
  readonly masks: Masks;
}

/** A project at work. */
export interface Work extends Project {
  readonly signal: AbortSignal;
  /** One line of progress, or a warning. */
  say(message: string): Promise<void>;
}

export function placeOf({ root }: Pick<Project, "root">, place: keyof typeof PLACES, ...rest: string[]): string {
  return join(root, ".dogfood", PLACES[place], ...rest);
}

/** The project that holds `folder`. */
export function openProject(folder: string): Project {
  const root = rootOf(folder);
  const config = readStored(join(root, CONFIG_FILE), configSchema)!;
  const credentials = readCredentials(placeOf({ root }, "credentials"));
  const PATH = [join(root, "node_modules", ".bin"), process.env.PATH].filter(Boolean).join(delimiter);
  const env: Variables = { ...Deno.env.toObject(), ...credentials.env, PATH };
  const keys = [config.driver, config.tracker].flatMap((part) => "apiKeyEnv" in part && env[part.apiKeyEnv!] || []);
  if (env.OPENAI_API_KEY && config.driver.kind === "openai") keys.push(env.OPENAI_API_KEY);
  return { root, name: config.project ?? basename(root), config, credentials, env, masks: masksOf(credentials, keys) };
}

function rootOf(folder: string): string {
  if (existsSync(join(folder, CONFIG_FILE))) return folder;
  if (dirname(folder) !== folder) return rootOf(dirname(folder));
  throw new Problem("bad-config", `there is no ${CONFIG_FILE} here or above; run \`kibble dogfood init\``);
}
