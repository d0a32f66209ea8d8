/** Chooses a runtime. An adapter is loaded only when it is tried. */
import type { Adapter, Environment } from "./adapter.ts";
import { failure, messageOf, SEE_DOCTOR } from "./failure.ts";
import { manage } from "./manage.ts";
import { type Guarantees, type Runtime, RuntimeError, type RuntimeName } from "./runtime.ts";

const ADAPTERS: Readonly<Record<RuntimeName, (env: Environment, named: boolean) => Promise<Adapter>>> = {
  podman: async (env) => (await import("./engine/open.ts")).openEngine("podman", env),
  docker: async (env) => (await import("./engine/open.ts")).openEngine("docker", env),
  nerdctl: async (env) => (await import("./nerdctl/adapter.ts")).openNerdctl(env),
  bubblewrap: async (env, named) => (await import("./local/bubblewrap.ts")).openBubblewrap(env, named),
  host: async (env) => (await import("./local/host.ts")).openHost(env),
};

/** The engines in the order that `auto` tries them, with the variables that name each. */
const ENGINES = [
  { name: "podman", variables: ["CONTAINER_HOST", "CONTAINER_CONNECTION"] },
  { name: "docker", variables: ["DOCKER_HOST", "DOCKER_CONTEXT"] },
  { name: "nerdctl", variables: ["CONTAINERD_ADDRESS"] },
] as const;

export interface RuntimeRequest {
  readonly choice: RuntimeName | "auto";
  /** Whether `auto` may settle for bubblewrap when no engine answers. */
  readonly allowFallback: boolean;
  /** The process's by default. */
  readonly env?: Record<string, string>;
}

/** Throws a RuntimeError that gives the cause and the remedy. */
export async function openRuntime(request: RuntimeRequest): Promise<Runtime> {
  const { choice, allowFallback, env = Deno.env.toObject() } = request;
  if (choice !== "auto") return manage(await open(choice, env, true));
  const candidates = automaticChoices(env, allowFallback);
  const complaints: string[] = [];
  for (const name of candidates) {
    try {
      return manage(await open(name, env, false));
    } catch (error) {
      if (candidates.length === 1) throw error;
      complaints.push(`${messageOf(error)}.`);
    }
  }
  const otherwise = allowFallback ? "--runtime host for docs that you trust" : "--runtime bubblewrap to do without";
  const remedy = Deno.build.os === "linux" ? `start one, or pass ${otherwise}` : "start one";
  throw new RuntimeError([`No container engine answers; ${remedy}.`, ...complaints].join("\n"));
}

export type KnownGuarantees = { readonly [Key in keyof Guarantees]: Awaited<Guarantees[Key]> };

/** What `kibble doctor` says of one runtime. */
export type RuntimeSurvey =
  & {
    readonly name: RuntimeName;
    /** Whether `auto` would take it, with the fallback allowed. */
    readonly chosen: boolean;
  }
  & (
    | {
      readonly answers: true;
      readonly endpoint: string;
      readonly version: string;
      readonly guarantees: KnownGuarantees;
    }
    | { readonly answers: false; /** The cause, then the remedy. */ readonly remedy: string }
  );

/** Tries every runtime, in the order of `auto`, and starts no sandbox. Never throws. */
export async function surveyRuntimes(env: Record<string, string> = Deno.env.toObject()): Promise<RuntimeSurvey[]> {
  const found = await Promise.all((Object.keys(ADAPTERS) as RuntimeName[]).map(async (name) => {
    try {
      const { endpoint, version, guarantees, close } = await open(name, env, false);
      const unenforced = await guarantees.unenforced;
      await close();
      return { name, answers: true, endpoint, version, guarantees: { ...guarantees, unenforced } } as const;
    } catch (error) {
      return { name, answers: false, remedy: messageOf(error) } as const;
    }
  }));
  const chosen = found.find(({ name, answers }) => answers && automaticChoices(env, true).includes(name));
  return found.map((survey) => ({ ...survey, chosen: survey === chosen }));
}

/** An engine that the environment names is the only choice: passing over it would hide that it is down. */
function automaticChoices(env: Environment, allowFallback: boolean): RuntimeName[] {
  const named = ENGINES.find(({ variables }) => variables.some((variable) => env[variable]));
  if (named) return [named.name];
  const engines = ENGINES.map(({ name }) => name);
  return allowFallback && Deno.build.os === "linux" ? [...engines, "bubblewrap"] : engines;
}

function open(name: RuntimeName, env: Environment, named: boolean): Promise<Adapter> {
  return ADAPTERS[name](env, named).catch((error) => Promise.reject(failure(`use ${name}`, error, SEE_DOCTOR)));
}
