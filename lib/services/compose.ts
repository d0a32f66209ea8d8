/** Carries out a documented `docker compose` command. */
import { posix } from "node:path";
import { quote } from "../shell/quote.ts";
import type { Result } from "./box.ts";
import { build } from "./build.ts";
import { type ComposeFile, type ComposeService, readCompose } from "./compose_file.ts";
import type { Container } from "./containers.ts";
import {
  type DockerCall,
  execute,
  find,
  printed,
  PROCESS_FLAGS,
  RUN_FLAGS,
  runContainer,
  variablesIn,
} from "./commands.ts";
import { type Flags, readFlags } from "./flags.ts";
import { Failure, failureWithLog, Refusal, type Spec, unsupported } from "./spec.ts";

const USUAL_FILES = "compose.yaml compose.yml docker-compose.yaml docker-compose.yml";
/** Compose looks in the current folder, and then in each one above it. */
const FIND_FILES = `while :; do
  for name in ${USUAL_FILES}; do [ ! -e $name ] || { ls -U "$PWD"/$name "$PWD"/\${name%.*}.override.y*ml; exit; }; done
  [ "$PWD" != / ] && cd .. || exit
done`;
const UP_FLAGS = "d,detach build wait no-deps remove-orphans force-recreate quiet-pull pull= w,watch";

export async function compose(words: readonly string[], call: DockerCall): Promise<Result> {
  const general = readFlags(words, "f,file= p,project-name= env-file= profile= progress= ansi=");
  const [verb, ...rest] = general.rest;
  if (!/^(?:up|watch|build|pull|run|exec|logs|down|stop)$/.test(verb)) unsupported(`docker compose ${verb ?? ""}`);
  const { file, profiles } = await load(general, call);
  const chosen = (known: string) => {
    const names = readFlags(rest, known, "anywhere").rest;
    return names.length > 0 ? [...names] : file.namesFor(profiles);
  };
  const running = (known: string) => chosen(known).flatMap((name) => call.containers.named(name) ?? []);
  switch (verb) {
    case "up":
    case "watch":
      return await up(chosen(UP_FLAGS), file, call, rest.includes("--build"));
    case "build":
      for (const name of chosen("no-cache pull q,quiet")) await buildImage(file.service(name), call, true);
      return printed();
    case "pull":
      for (const { recipe, image } of chosen("q,quiet").map(file.service)) {
        if (!recipe) await call.containers.images.get(image);
      }
      return printed();
    case "run": {
      const flags = readFlags(rest, `${RUN_FLAGS} T,no-TTY build no-deps service-ports`);
      const service = file.service(flags.rest[0]);
      if (!flags.has("no-deps")) await up(service.needs.map(({ name }) => name), file, call);
      await buildImage(service, call, flags.has("build"));
      const spec = await withVariables(service, call);
      return await runContainer({ ...spec, ports: flags.has("service-ports") ? spec.ports : [] }, flags, call);
    }
    case "exec": {
      const flags = readFlags(rest, `${PROCESS_FLAGS} T,no-TTY`);
      return await execute(find(file.service(flags.rest[0]).names[0], call), flags, call);
    }
    case "logs":
      return printed(await Promise.all(running("f,follow n,tail= t,timestamps").map(logOf)));
    default:
      for (const container of running("v,volumes remove-orphans rmi=")) {
        await call.containers.remove(container);
      }
      return printed();
  }
}

async function load(flags: Flags, call: DockerCall): Promise<{ file: ComposeFile; profiles: string[] }> {
  const paths = flags.has("file") ? flags.all("file") : (await call.shell(FIND_FILES)).split("\n").filter(Boolean);
  if (paths.length === 0) throw new Failure("no configuration file provided: not found");
  const texts = [];
  for (const path of paths) {
    texts.push(await call.shell(`cat ${quote(path)}`));
    if (texts.at(-1) === "") throw new Failure(`open ${path}: No such file or directory`);
  }
  const folder = posix.dirname(posix.resolve(call.env.PWD, paths[0]));
  const defaults = await variablesIn(flags.last("env-file") ?? `${folder}/.env`, call, flags.has("env-file"));
  const variables = { ...defaults, ...call.env };
  const profiles = [...flags.all("profile"), ...variables.COMPOSE_PROFILES?.split(",") ?? []];
  return { file: readCompose(texts, folder, variables), profiles };
}

async function buildImage({ recipe, image }: ComposeService, call: DockerCall, afresh: boolean): Promise<void> {
  const { images, run } = call.containers;
  if (recipe && (afresh || !images.isBuilt(image))) images.tag(image, await build(recipe, { ...call, images, run }));
}

async function withVariables(service: ComposeService, call: DockerCall): Promise<Spec> {
  const env = {};
  for (const { path, required } of service.envFiles) Object.assign(env, await variablesIn(path, call, required));
  return { ...service, env: { ...env, ...service.env } };
}

/** Leaves them running, with or without `-d`, as a reader would in a second terminal. */
async function up(names: readonly string[], file: ComposeFile, call: DockerCall, rebuild = false): Promise<Result> {
  const { containers } = call;
  const order = new Map<string, ComposeService>();
  const visit = (name: string, waiting: readonly string[]) => {
    if (waiting.includes(name)) throw new Failure(`dependency cycle detected: ${[...waiting, name].join(" -> ")}`);
    if (order.has(name)) return;
    const service = file.service(name);
    service.needs.forEach((need) => visit(need.name, [...waiting, name]));
    order.set(name, service);
  };
  names.forEach((name) => visit(name, []));
  const services = [...order.values()];
  const builtHere = new Set(services.filter(({ recipe }) => recipe).map(({ image }) => image));
  const specs = [];
  // A build is slow, so first see that nothing else is missing.
  for (const service of services) {
    specs.push(await withVariables(service, call));
    if (!builtHere.has(service.image)) await containers.images.get(service.image);
  }
  for (const service of services) await buildImage(service, call, rebuild);
  await containers.addHosts(services.flatMap(({ names }) => names), call.shell);
  for (const spec of specs) {
    if (await containers.isUpToDate(spec)) continue;
    const container = await containers.start(spec, call);
    const mustEnd = services.some(({ needs }) => needs.some(({ name, toEnd }) => toEnd && name === spec.names[0]));
    const { code, stdout, stderr } =
      await (mustEnd ? containers.finish(container, call) : containers.ready(container, call));
    if (!code) continue;
    if (!mustEnd) await containers.remove(container);
    if (/address already in use|EADDRINUSE/i.test(stdout + stderr)) {
      throw new Refusal(
        "sandbox-limit",
        `kibble's containers share one network, where the port of ${spec.names[0]} is taken`,
      );
    }
    throw failureWithLog(`the service ${spec.names[0]} exited with code ${code}`, stdout + stderr);
  }
  return printed();
}

async function logOf({ look }: Container): Promise<string> {
  const { stdout, stderr } = await look();
  return stdout + stderr;
}
