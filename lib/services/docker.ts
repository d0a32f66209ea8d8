/** Carries out a documented `docker` or `podman` command. */
import { posix } from "node:path";
import { parseEnv } from "node:util";
import { quote } from "../shell/quote.ts";
import type { Result } from "./box.ts";
import { build } from "./build.ts";
import type { Caller, Container, Containers } from "./containers.ts";
import { type Flags, readFlags } from "./flags.ts";
import { launchOf } from "./images.ts";
import {
  Failure,
  type Launch,
  mountsOf,
  neverGranted,
  portOf,
  Refusal,
  type Spec,
  unsupported,
  type Variables,
  variablesOf,
} from "./spec.ts";

export interface Call extends Caller {
  readonly containers: Containers;
  /** The variables of the command, with its folder as PWD. */
  readonly env: Variables;
}

export const PROCESS_FLAGS = "d,detach i,interactive t,tty e,env= env-file= w,workdir= u,user=";
export const RUN_FLAGS = `${PROCESS_FLAGS} rm name= p,publish= v,volume= entrypoint=`;
const OTHER_RUN_FLAGS =
  `mount= network= net= network-alias= link= restart= init platform= pull= l,label= h,hostname= m,memory=
  cpus= shm-size= read-only tmpfs= cap-drop= add-host= expose= P,publish-all q,quiet`;

export function printed(lines: readonly string[] = []): Result {
  return { code: 0, stdout: lines.map((line) => `${line}\n`).join(""), stderr: "" };
}

export async function docker([verb, ...words]: readonly string[], call: Call): Promise<Result> {
  const { containers } = call;
  switch (verb) {
    case "container":
    case "image":
    case "buildx":
      return await docker(words, call);
    case "run":
      return await runImage(readFlags(words, `${RUN_FLAGS} ${OTHER_RUN_FLAGS}`), call);
    case "build":
      return await buildImage(words, call);
    case "exec": {
      const flags = readFlags(words, PROCESS_FLAGS);
      return await execute(find(flags.rest[0], call), flags, call);
    }
    case "pull":
      await containers.images.get(readFlags(words, "q,quiet platform=").rest[0] ?? "");
      return printed();
    case "tag":
      containers.images.tag(words[1] ?? "", await containers.images.get(words[0] ?? ""));
      return printed();
    case "logs":
      return { ...await find(readFlags(words, "f,follow n,tail= t,timestamps").rest[0], call).look(), code: 0 };
    case "stop":
    case "kill":
    case "rm":
      for (const name of readFlags(words, "f,force v,volumes t,time=").rest) {
        const container = containers.named(name);
        if (container) await containers.remove(container);
      }
      return printed();
    case "network":
    case "volume":
      // All containers share one network, and a volume is only a folder in its container.
      if (words[0] === "create" || words[0] === "rm") return printed();
  }
  return unsupported(`docker ${verb ?? "with no command"}`);
}

export function find(name: string | undefined, { containers }: Call): Container {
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

async function launchIn(flags: Flags, call: Call): Promise<Launch> {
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
  return flags.has("interactive") || flags.has("no-TTY") ? await shell("[ -t 0 ] || head -c 1048576") : "";
}

export async function execute({ box, launch }: Container, flags: Flags, call: Call): Promise<Result> {
  const process = launchOf(launch, { ...await launchIn(flags, call), entrypoint: [] });
  if (!flags.has("detach")) return await box.execute(process, call.signal, await inputFor(flags, call));
  await box.start(process);
  return printed();
}

/** Starts a container as `base` describes it, with what the flags change. */
export async function runContainer(base: Spec, flags: Flags, call: Call): Promise<Result> {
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

async function runImage(flags: Flags, call: Call): Promise<Result> {
  const network = [...flags.all("network"), ...flags.all("net")].find((name) => /^host$|:/.test(name));
  if (network) neverGranted(`the network ${network}`);
  if (flags.rest.length === 0) throw new Failure("docker run requires at least 1 argument");
  await call.containers.addHosts(flags.all("link").map((link) => link.split(":").at(-1)!), call.shell);
  return await runContainer({ image: flags.rest[0], names: [], ports: [], mounts: [] }, flags, call);
}

async function buildImage(words: readonly string[], call: Call): Promise<Result> {
  const known = "t,tag= f,file= target= build-arg= platform= progress= label= pull no-cache load rm q,quiet";
  // Its flags may also follow the folder.
  const [folder, ...later] = readFlags(words, known).rest;
  const flags = readFlags([...words.slice(0, words.length - later.length - 1), ...later], known);
  if (folder === undefined || flags.rest.length > 0) throw new Failure("docker build requires exactly 1 argument");
  if (folder === "-" || /:\/\/|^git@|^github\.com/.test(folder)) unsupported(`a build from ${folder}`);
  const { images, run } = call.containers;
  const context = posix.resolve(call.env.PWD, folder);
  const usual = await call.shell(`[ -e ${quote(context)}/Containerfile ] && echo -n Containerfile`) || "Dockerfile";
  const image = await build({
    context,
    dockerfile: posix.resolve(call.env.PWD, flags.last("file") ?? `${context}/${usual}`),
    target: flags.last("target"),
    args: variablesOf(flags.all("build-arg"), call.env),
  }, { ...call, images, run });
  flags.all("tag").forEach((name) => images.tag(name, image));
  return printed();
}
