/** What `docker` and Compose commands have in common. */
import { parseEnv } from "node:util";
import { quote } from "../shell/quote.ts";
import type { Result } from "./box.ts";
import type { Caller, Container, Containers } from "./containers.ts";
import type { Flags } from "./flags.ts";
import { launchOf } from "./images.ts";
import {
  Failure,
  type Launch,
  mountsOf,
  portOf,
  Refusal,
  type Spec,
  unsupported,
  type Variables,
  variablesOf,
} from "./spec.ts";

export interface DockerCall extends Caller {
  readonly containers: Containers;
  /** The variables of the command, with its folder as PWD. */
  readonly env: Variables;
}

export const PROCESS_FLAGS = "d,detach i,interactive t,tty e,env= env-file= w,workdir= u,user=";
export const RUN_FLAGS = `${PROCESS_FLAGS} rm name= p,publish= v,volume= entrypoint=`;

const MOST_INPUT_BYTES = 1024 ** 2;

export function printed(lines: readonly string[] = []): Result {
  return { code: 0, stdout: lines.map((line) => `${line}\n`).join(""), stderr: "" };
}

export function find(name: string | undefined, { containers }: DockerCall): Container {
  // The reader may have started it on another page.
  const container = containers.named(name ?? "");
  if (container) return container;
  throw new Refusal("depends-on-skipped", `it needs the container ${name}, which no earlier line has left running`);
}

export async function variablesIn(path: string, { shell }: Caller, required = true): Promise<Variables> {
  const text = await shell(`cat ${quote(path)} && echo`);
  if (text === "" && required) throw new Failure(`open ${path}: No such file or directory`);
  return parseEnv(text) as Variables;
}

async function launchIn(flags: Flags, call: DockerCall): Promise<Launch> {
  const env = {};
  for (const path of flags.all("env-file")) Object.assign(env, await variablesIn(path, call));
  return {
    entrypoint: flags.has("entrypoint") ? [flags.last("entrypoint")!].filter(Boolean) : undefined,
    command: flags.rest.slice(1),
    env: { ...env, ...variablesOf(flags.all("env"), call.env) },
    folder: flags.last("workdir"),
    user: flags.last("user"),
  };
}

async function inputFor(flags: Flags, { shell }: Caller): Promise<string> {
  if (!flags.has("interactive") && !flags.has("no-TTY")) return "";
  const input = await shell(`[ -t 0 ] || head -c ${MOST_INPUT_BYTES + 1}`);
  return new TextEncoder().encode(input).length > MOST_INPUT_BYTES
    ? unsupported("a command with over 1 MiB of input")
    : input;
}

export async function execute({ box, launch }: Container, flags: Flags, call: DockerCall): Promise<Result> {
  const process = launchOf(launch, { ...await launchIn(flags, call), entrypoint: [] });
  if (!flags.has("detach")) return await box.execute(process, call.signal, await inputFor(flags, call));
  await box.start(process);
  return printed();
}

/** Starts a container as `base` describes it, with what the flags change. */
export async function runContainer(base: Spec, flags: Flags, call: DockerCall): Promise<Result> {
  const { containers, env } = call;
  const name = flags.last("name") ?? crypto.randomUUID().slice(0, 8);
  const mounts = flags.all("mount").map((mount) => {
    const { source, src = source, target, dst = target, destination = dst } = variablesOf(mount.split(","), {});
    return src ? `${src}:${destination}` : destination;
  });
  const spec: Spec = {
    ...base,
    ...launchOf(base, await launchIn(flags, call)),
    names: [name, ...flags.all("network-alias")],
    ports: [...base.ports, ...flags.all("publish").map(portOf)],
    mounts: [
      ...base.mounts,
      ...[...flags.all("volume"), ...mounts].flatMap((mount) => mountsOf(mount, env.PWD, env.HOME)),
    ],
  };
  const container = await containers.start(spec, call, await inputFor(flags, call));
  if (!flags.has("detach")) return await containers.finish(container, call);
  await containers.ready(container, call);
  return printed([name]);
}
