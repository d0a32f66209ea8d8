import { connect } from "node:net";
import { Duplex } from "node:stream";
import type { Environment } from "../adapter.ts";
import { ignore } from "../failure.ts";
import { channelOf, signalChild, spawn } from "../program.ts";

export type EngineName = "docker" | "podman";

/** Where an engine may listen. */
export interface Endpoint {
  readonly engine: EngineName;
  /** `unix://`, `npipe://`, `tcp://` or `ssh://`. */
  readonly address: string;
  /** The setting that points here, unless this is just one of the usual places. */
  readonly namedBy?: string;
  readonly tls?: { readonly folder: string; readonly verify: boolean };
  /** A key file, for `ssh://`. */
  readonly identity?: string;
}

export type Dial = () => Duplex;

/** How to open one connection. Each may be closed for writing alone, which is how an engine hears an end of input. */
export async function dialer(endpoint: Endpoint, env: Environment): Promise<Dial> {
  const path = socketPath(endpoint.address);
  if (path) return () => connect({ path });
  const address = endpoint.address.includes("://") ? endpoint.address : `tcp://${endpoint.address}`;
  const url = URL.parse(address);
  if (url?.protocol === "ssh:") return () => overStdio(sshCommand(url, endpoint), env);
  if (url?.protocol !== "tcp:") throw new Error("the address must start with unix://, tcp://, ssh:// or npipe://");
  const target = { host: hostOf(url), port: Number(url.port || (endpoint.tls ? 2376 : 2375)) };
  if (!endpoint.tls) return () => connect({ ...target, noDelay: true });
  const { folder, verify } = endpoint.tls;
  const [ca, cert, key] = await Promise.all(
    ["ca", "cert", "key"].map((name) => Deno.readTextFile(`${folder}/${name}.pem`).catch(() => undefined)),
  );
  const tls = await import("node:tls");
  return () => tls.connect({ ...target, ca, cert, key, rejectUnauthorized: verify });
}

/** The address without any password in it. */
export function shown({ address }: Endpoint): string {
  return address.replace(/^(\w+:\/\/[^/:@]*):[^/]*@/, "$1@");
}

export function socketPath(address: string): string | undefined {
  const [, scheme, path] = address.match(/^(unix|npipe):\/\/(.+)$/) ?? [];
  return scheme === "npipe" ? path.replaceAll("/", "\\") : path;
}

function hostOf(url: URL): string {
  return url.hostname.replace(/^\[|\]$/g, "");
}

function sshCommand(url: URL, { engine, identity }: Endpoint): string[] {
  const socket = url.pathname.length > 1 ? `unix://${url.pathname}` : undefined;
  if (socket && !/^[\w:/.@-]+$/.test(socket)) throw new Error("the socket's path holds unusual characters");
  const variable = engine === "docker" ? "DOCKER_HOST" : "CONTAINER_HOST";
  return [
    ...["ssh", "-T", "-o", "BatchMode=yes", "-o", "ConnectTimeout=30"],
    ...url.username ? ["-l", decodeURIComponent(url.username)] : [],
    ...url.port ? ["-p", url.port] : [],
    ...identity ? ["-i", identity] : [],
    ...["--", hostOf(url)],
    ...socket ? ["env", `${variable}=${socket}`] : [],
    ...[engine, "system", "dial-stdio"],
  ];
}

function overStdio(command: readonly string[], env: Environment): Duplex {
  const child = spawn(command, env);
  const { input, output } = channelOf(child);
  const [writer, reader] = [input.getWriter(), output.getReader()];
  return new Duplex({
    read() {
      reader.read().then(({ value }) => this.push(value ?? null), (error) => this.destroy(error));
    },
    // Why a write failed arrives on the reading side, in ssh's own words.
    write: (chunk, _encoding, done) => void writer.write(chunk).catch(ignore).then(() => done()),
    final: (done) => void writer.close().catch(ignore).then(() => done()),
    destroy(error, done) {
      signalChild(child, "SIGTERM");
      Promise.allSettled([writer.abort(), reader.cancel()]).then(() => done(error));
    },
  });
}
