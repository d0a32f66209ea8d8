/** The Docker Engine API, which Podman serves too, over any kind of connection. */
import { type ClientRequest, type IncomingMessage, request } from "node:http";
import type { Duplex, Writable } from "node:stream";
import { messageOf } from "../failure.ts";
import { boundedText } from "../streams.ts";
import type { Dial } from "./dial.ts";

/** The newest version whose shapes this code was written against. */
const API_MINOR = 44;
const PING_TIMEOUT_MS = 10_000;
const CALL_TIMEOUT_MS = 300_000;

export interface Call {
  readonly query?: Readonly<Record<string, string>>;
  readonly json?: unknown;
  readonly tar?: ReadableStream<Uint8Array>;
  readonly headers?: Readonly<Record<string, string>>;
  readonly signal?: AbortSignal;
}

/** The engine answered, and the answer was no. */
export class Refusal extends Error {
  constructor(readonly status: number, message: string) {
    super(message);
  }
}

export function isMissing(error: unknown): boolean {
  return error instanceof Refusal && error.status === 404;
}

export class Client {
  private constructor(private readonly dial: Dial, private readonly prefix: string, readonly podmanVersion?: string) {}

  get isPodman(): boolean {
    return this.podmanVersion !== undefined;
  }

  static async connect(dial: Dial): Promise<Client> {
    const { headers } = await new Client(dial, "").ping();
    const minor = String(headers["api-version"]).match(/^1\.(\d+)$/)?.[1];
    if (!minor) throw new Error("what answers there is not a container engine");
    return new Client(dial, `/v1.${Math.min(Number(minor), API_MINOR)}`, headers["libpod-api-version"]?.toString());
  }

  async ping(): Promise<IncomingMessage> {
    const response = await this.stream("GET", "/_ping", { signal: AbortSignal.timeout(PING_TIMEOUT_MS) });
    await boundedText(response);
    return response;
  }

  /** Podman's own API has versions of its own. */
  podmanInfo<T>(): Promise<T> {
    return new Client(this.dial, "/v4.0.0/libpod").call<T>("GET", "/info");
  }

  /** A call whose answer is JSON, or nothing. */
  async call<T = void>(method: string, path: string, call: Call = {}): Promise<T> {
    const signal = call.signal ?? AbortSignal.timeout(CALL_TIMEOUT_MS);
    const text = await boundedText(await this.stream(method, path, { ...call, signal }));
    return text.trim() ? JSON.parse(text) : undefined as T;
  }

  /** A call whose answer is read as it comes. */
  stream(method: string, path: string, call: Call): Promise<IncomingMessage> {
    return new Promise((resolve, reject) => this.send(method, path, call, resolve, reject));
  }

  /** A call that takes the connection over. */
  hijack(path: string, call: Call): Promise<Duplex> {
    const headers = { Connection: "Upgrade", Upgrade: "tcp" };
    return new Promise((resolve, reject) => {
      const notUpgraded = (response: IncomingMessage) => {
        response.destroy();
        reject(new Error("the engine, or a proxy before it, would not hand over the connection"));
      };
      this.send("POST", path, { ...call, headers }, notUpgraded, reject).on("upgrade", (_response, socket, head) => {
        // Readers and writers meet an error in their own calls; unheard, it would end the process.
        socket.on("error", reject);
        if (head.length > 0) socket.unshift(head);
        resolve(socket);
      });
    });
  }

  private send(
    method: string,
    path: string,
    { query, json, tar, headers, signal }: Call,
    accept: (response: IncomingMessage) => void,
    reject: (error: unknown) => void,
  ): ClientRequest {
    const outgoing = request({
      method,
      path: `${this.prefix}${path}${query ? `?${new URLSearchParams(query)}` : ""}`,
      headers: { Host: "localhost", "Content-Type": tar ? "application/x-tar" : "application/json", ...headers },
      createConnection: this.dial,
      signal,
    });
    outgoing.on("error", (error) => reject(new Error(describe(error, signal), { cause: error })));
    outgoing.on("response", (response) => {
      if (response.statusCode! < 400) accept(response);
      else refusalIn(response).then(reject, reject).finally(() => outgoing.destroy());
    });
    if (tar) tar.pipeTo(writableOf(outgoing)).catch((error) => outgoing.destroy(error));
    else outgoing.end(json === undefined ? undefined : JSON.stringify(json));
    return outgoing;
  }
}

/** Each write waits until the connection has taken it, which is all the back-pressure that is needed. */
export function writableOf(target: Writable): WritableStream<Uint8Array> {
  return new WritableStream({
    write: (chunk) =>
      new Promise((resolve, reject) => target.write(chunk, (error) => error ? reject(error) : resolve())),
    close: () => void target.end(),
    abort: () => void target.destroy(),
  });
}

async function refusalIn(response: IncomingMessage): Promise<Refusal> {
  const status = response.statusCode!;
  const text = await boundedText(response);
  try {
    return new Refusal(status, JSON.parse(text).message.trim());
  } catch {
    return new Refusal(status, `HTTP ${status} ${text.trim().slice(0, 200)}`);
  }
}

const PLAIN_WORDS: Readonly<Record<string, string>> = {
  ENOENT: "the engine's socket does not exist",
  ECONNREFUSED: "the engine is not listening",
  EACCES: "permission denied on the engine's socket",
  ECONNRESET: "the engine closed the connection",
  EPIPE: "the engine closed the connection",
};

function describe(error: Error & { code?: string }, signal?: AbortSignal): string {
  if (signal?.reason?.name === "TimeoutError") return "the engine did not answer in time";
  return PLAIN_WORDS[error.code ?? ""] ?? messageOf(error);
}
