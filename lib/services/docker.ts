/** Carries out a documented `docker` or `podman` command. */
import { posix } from "node:path";
import { quote } from "../shell/quote.ts";
import type { Result } from "./box.ts";
import { build } from "./build.ts";
import { type DockerCall, execute, find, printed, PROCESS_FLAGS, RUN_FLAGS, runContainer } from "./commands.ts";
import { type Flags, readFlags } from "./flags.ts";
import { Failure, neverGranted, unsupported, variablesOf } from "./spec.ts";

const OTHER_RUN_FLAGS =
  `mount= network= net= network-alias= link= restart= init platform= pull= l,label= h,hostname= m,memory=
  cpus= shm-size= read-only tmpfs= cap-drop= add-host= expose= P,publish-all q,quiet`;

export async function docker([verb, ...words]: readonly string[], call: DockerCall): Promise<Result> {
  const { containers } = call;
  switch (verb) {
    case "image":
      return /^(?:build|pull|tag)$/.test(words[0])
        ? await docker(words, call)
        : unsupported(`docker image ${words[0]}`);
    case "container":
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
    case "inspect": {
      const flags = readFlags(words, "f,format=", "anywhere");
      if (!/\.IPAddress\b/.test(flags.last("format") ?? "")) break;
      // Every container answers on the session's loopback.
      return printed(flags.rest.map((name) => find(name, call) && "127.0.0.1"));
    }
    case "stop":
    case "kill":
    case "rm":
      for (const name of readFlags(words, "f,force v,volumes t,time=").rest) {
        // kibble removes a container as it stops, so `rm` often finds none.
        const container = verb === "rm" ? containers.named(name) : find(name, call);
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

async function runImage(flags: Flags, call: DockerCall): Promise<Result> {
  const network = [...flags.all("network"), ...flags.all("net")].find((name) => /^host$|:/.test(name));
  if (network) neverGranted(`the network ${network}`);
  if (flags.rest.length === 0) throw new Failure("docker run requires at least 1 argument");
  await call.containers.addHosts(flags.all("link").map((link) => link.split(":").at(-1)!), call.shell);
  return await runContainer({ image: flags.rest[0], names: [], ports: [], mounts: [] }, flags, call);
}

async function buildImage(words: readonly string[], call: DockerCall): Promise<Result> {
  const known = "t,tag= f,file= target= build-arg= platform= progress= label= pull no-cache load rm q,quiet";
  const flags = readFlags(words, known, "anywhere");
  const [folder] = flags.rest;
  if (flags.rest.length !== 1) throw new Failure("docker build requires exactly 1 argument");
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
