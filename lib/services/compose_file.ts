/** Reads the services of a Compose file. */
import { posix } from "node:path";
import { z } from "zod";
import { readYaml } from "../repo/config/yaml.ts";
import type { Recipe } from "./build.ts";
import { interpolate } from "./interpolate.ts";
import {
  Failure,
  mountsOf,
  neverGranted,
  portOf,
  type Spec,
  unsupported,
  type Variables,
  variablesOf,
} from "./spec.ts";

export interface ComposeService extends Spec {
  readonly recipe?: Recipe;
  readonly envFiles: readonly { readonly path: string; readonly required: boolean }[];
  /** The services to start first, and whether each must have run to its end. */
  readonly needs: readonly { readonly name: string; readonly toEnd: boolean }[];
}

export interface ComposeFile {
  /** Those with no profile, or one of these. */
  namesFor(profiles: readonly string[]): string[];
  /** A service is read only when it is asked for, so that what another needs does not stand in its way. */
  service(name: string): ComposeService;
}

const NO_EFFECT =
  /^(?:x-.*|restart|networks|expose|labels|logging|stdin_open|tty|hostname|platform|init|stop_\w+|shm_size|deploy|develop|cap_drop|read_only|tmpfs|ulimits|mem_\w+|cpus|pull_policy|profiles|extra_hosts)$/;
const DANGEROUS =
  /^(?:privileged|cap_add|devices|gpus|pid|ipc|uts|userns_mode|cgroup|security_opt|network_mode|sysctls)$/;

const text = z.coerce.string();
const pairs = z.union([z.array(text), z.record(z.string(), text.nullable())]).nullish().transform((given) =>
  Array.isArray(given)
    ? given
    : Object.entries(given ?? {}).map(([name, value]) => value === null ? name : `${name}=${value}`)
);
const words = z.union([z.array(text), z.string().transform(split)]).nullish().transform((given) => given ?? undefined);
const service = z.object({
  image: text.optional(),
  container_name: text.optional(),
  build: z.preprocess(
    (given) => typeof given === "string" ? { context: given } : given,
    z.object({
      context: text.default("."),
      dockerfile: text.default("Dockerfile"),
      target: text.optional(),
      args: pairs,
    }),
  ).optional(),
  entrypoint: words,
  command: words,
  working_dir: text.optional(),
  user: text.optional(),
  environment: pairs,
  env_file: z.preprocess(
    (given) => [given ?? []].flat().map((file) => typeof file === "string" ? { path: file } : file),
    z.array(z.object({ path: text, required: z.boolean().default(true) })),
  ),
  ports: z.array(z.union([
    z.object({ target: text, published: text.default("") }).transform(({ published, target }) =>
      `${published}:${target}`
    ),
    text,
  ])).default([]),
  volumes: z.array(z.union([
    z.object({ source: text.optional(), target: text }).transform(({ source, target }) =>
      source ? `${source}:${target}` : target
    ),
    text,
  ])).default([]),
  secrets: z.array(z.string()).default([]),
  links: z.array(z.string()).default([]),
  depends_on: z.union([
    z.array(z.string()).transform((names) => names.map((name) => ({ name, toEnd: false }))),
    z.record(z.string(), z.object({ condition: text.optional() }).nullable()).transform((all) =>
      Object.entries(all).map(([name, how]) => ({ name, toEnd: how?.condition === "service_completed_successfully" }))
    ),
  ]).default([]),
  healthcheck: z.object({ test: z.union([z.array(text), z.string()]).optional() }).optional(),
});
const file = z.object({
  services: z.record(z.string(), z.looseObject({ profiles: z.array(z.string()).optional() })),
  secrets: z.record(z.string(), z.object({ file: z.string().optional() })).nullish(),
  include: z.undefined().optional(),
});

/** Later `texts` override earlier ones. Paths start from `folder`. */
export function readCompose(texts: readonly string[], folder: string, variables: Variables): ComposeFile {
  const whole = texts.map((text) => readYaml(text, "the Compose file").value).reduce(merged, {});
  const { services, secrets } = parsed(file, filled(whole, variables));
  const project = posix.basename(folder).toLowerCase();
  return {
    namesFor: (wanted) =>
      Object.keys(services).filter((name) => services[name].profiles?.some((one) => wanted.includes(one)) ?? true),
    service(name) {
      if (!Object.hasOwn(services, name)) throw new Failure(`no such service: ${name}`);
      for (const key of Object.keys(services[name])) {
        if (DANGEROUS.test(key)) neverGranted(`${key}, for the service ${name}`);
        if (!Object.hasOwn(service.shape, key) && !NO_EFFECT.test(key)) unsupported(`the Compose key ${key}`);
      }
      const { build, healthcheck, ...read } = parsed(service, services[name]);
      const context = posix.resolve(folder, build?.context ?? ".");
      if (build?.context.includes("://")) unsupported("a build from an address");
      const files = read.secrets.map((secret) =>
        `${
          posix.resolve(folder, secrets?.[secret]?.file ?? unsupported("a secret that is not a file"))
        }:/run/secrets/${secret}`
      );
      return {
        image: read.image ?? `${project}-${name}`,
        names: [name, read.container_name ?? `${project}-${name}-1`],
        recipe: build && {
          context,
          dockerfile: posix.resolve(context, build.dockerfile),
          target: build.target,
          args: variablesOf(build.args, variables),
        },
        entrypoint: read.entrypoint,
        command: read.command,
        folder: read.working_dir,
        user: read.user,
        env: variablesOf(read.environment, variables),
        envFiles: read.env_file.map((one) => ({ ...one, path: posix.resolve(folder, one.path) })),
        ports: read.ports.map(portOf),
        mounts: [...read.volumes, ...files].flatMap((volume) => mountsOf(volume, folder, variables.HOME)),
        needs: [...read.depends_on, ...read.links.map((link) => ({ name: link.split(":")[0], toEnd: false }))],
        health: healthOf(healthcheck?.test),
      };
    },
  };
}

function parsed<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const { data, error } = schema.safeParse(value);
  return error ? unsupported(`this form of the Compose key ${error.issues[0].path.join(".")}`) : data;
}

function healthOf(test: string | readonly string[] | undefined): readonly string[] | undefined {
  const [form, ...words] = typeof test === "string" ? ["CMD-SHELL", test] : test ?? [];
  return form === "CMD" ? words : form === "CMD-SHELL" ? ["/bin/sh", "-c", words.join(" ")] : undefined;
}

/** A command given as text is split at spaces outside quotes. No shell sees it. */
function split(command: string): string[] {
  return (command.match(/(?:"(?:\\.|[^"\\])*"|'[^']*'|\\.|[^\s"'\\])+/gs) ?? []).map((word) =>
    word.replace(
      /"((?:\\.|[^"\\])*)"|'([^']*)'|\\(.)/gs,
      (_, double, single, escaped) => double?.replace(/\\(.)/gs, "$1") ?? single ?? escaped,
    )
  );
}

function isTable(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function filled(value: unknown, variables: Variables): unknown {
  if (typeof value === "string") return interpolate(value, variables);
  if (Array.isArray(value)) return value.map((item) => filled(item, variables));
  if (!isTable(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, filled(item, variables)]));
}

function merged(base: unknown, over: unknown): unknown {
  if (!isTable(base) || !isTable(over)) return over;
  const combined = Object.entries(over).map(([key, value]) => {
    const before = base[key];
    const appends = Array.isArray(before) && Array.isArray(value) && !/^(?:command|entrypoint|test)$/.test(key);
    return [key, appends ? [...before, ...value] : merged(before, value)];
  });
  return { ...base, ...Object.fromEntries(combined) };
}
