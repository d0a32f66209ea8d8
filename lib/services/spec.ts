/** A container as a documented line or a Compose file describes it, and the two ways in which such a line can end early. */
import { posix } from "node:path";
import type { Refused } from "../judge/case.ts";
import type { SkipReason } from "../plan/reasons.ts";

export type Variables = Readonly<Record<string, string>>;

export interface Port {
  readonly published: number;
  readonly target: number;
}

/** `source` is a whole path in the session, or the name of a volume. */
export interface Mount {
  readonly source: string;
  readonly target: string;
}

/** What a process is started with. Whatever is left out is the image's. */
export interface Launch {
  readonly entrypoint?: readonly string[];
  readonly command?: readonly string[];
  readonly env?: Variables;
  readonly folder?: string;
  readonly user?: string;
}

export interface Spec extends Launch {
  readonly image: string;
  /** Each resolves to it, and names it in later commands. */
  readonly names: readonly string[];
  readonly ports: readonly Port[];
  readonly mounts: readonly Mount[];
  /** A command that succeeds once it is ready. */
  readonly health?: readonly string[];
}

/** kibble will not or cannot do this, which is no fault of the docs. */
export class Refusal extends Error {
  readonly skip: Refused;

  constructor(reason: SkipReason, detail: string, heldPort?: number) {
    super(detail);
    this.skip = { reason, detail, heldPort };
  }
}

/** A real engine would fail here too. */
export class Failure extends Error {}

/** A log is full of harmless complaints, and the one that ended the process comes last. */
export function failureWithLog(what: string, whole: string): Failure {
  const log = whole.trimEnd().slice(-6000);
  return new Failure(`Error: ${what}: ${log.split("\n").at(-1)}\n${log}`);
}

export function unsupported(what: string): never {
  throw new Refusal("sandbox-limit", `kibble cannot carry out ${what}`);
}

export function neverGranted(what: string): never {
  throw new Refusal("sandbox-limit", `it asks for ${what}, which kibble never grants`);
}

/** As in `8080:80`, `127.0.0.1:8080:80/tcp` or `80`. */
export function portOf(text: string): Port {
  const [, published, target] = text.match(/^(?:(?:.*:)?(\d*):)?(\d{1,5})(?:\/(?:tcp|udp))?$/) ??
    unsupported(`the ports ${text}`);
  return { published: Number(published || target), target: Number(target) };
}

/** As in `./data:/data:ro` or `cache:/cache`. A volume with no name needs nothing. */
export function mountsOf(text: string, folder: string, home: string): Mount[] {
  const [source, target] = text.split(":");
  if (target === undefined) return [];
  const isPath = /^[./~]/.test(source);
  return [{ source: isPath ? posix.resolve(folder, source.replace(/^~/, home)) : source, target }];
}

/** `NAME=VALUE`, or `NAME` for the value that it has outside. */
export function variablesOf(pairs: readonly string[], outside: Variables): Variables {
  return Object.fromEntries(pairs.flatMap((pair) => {
    const [name, value = outside[name]] = pair.split(/=(.*)/s);
    return value === undefined ? [] : [[name, value]];
  }));
}
