import { setTimeout as sleep } from "node:timers/promises";
import { clip, oneLine } from "../report/text.ts";
import { VERSION } from "../version.ts";
import { redact } from "./redact.ts";

/** A model could not be asked, or gave nothing usable. The message is one line, and holds no secret. */
export class ModelError extends Error {
  override name = "ModelError";

  /** `status` is set when the server answered with an HTTP error. */
  constructor(message: string, readonly status?: number) {
    super(message);
  }
}

export interface Patience {
  /** For the whole exchange, retries included. */
  readonly timeoutSeconds: number;
  readonly signal?: AbortSignal;
}

export interface Post extends Patience {
  readonly headers?: Readonly<Record<string, string>>;
}

const MOST_BYTES = 4 << 20;
const PAUSES_MILLISECONDS = [500, 1000];

interface Failure {
  readonly error: ModelError;
  readonly transient: boolean;
  readonly waitMilliseconds?: number;
}

/** Gives the parsed answer. Throws a ModelError, or the signal's reason once it is aborted. */
export async function postJson(url: string, body: unknown, post: Post): Promise<unknown> {
  const { protocol, host } = URL.parse(url) ?? {};
  if (!/^https?:$/.test(protocol ?? "")) {
    throw new ModelError("the model's address must start with http:// or https://");
  }
  const deadline = performance.now() + post.timeoutSeconds * 1000;
  const timeout = AbortSignal.timeout(Math.ceil(post.timeoutSeconds * 1000));
  const signal = post.signal ? AbortSignal.any([post.signal, timeout]) : timeout;
  try {
    for (let tries = 0;; tries++) {
      const outcome = await attempt(new URL(url), JSON.stringify(body), post.headers ?? {}, signal);
      if ("answer" in outcome) return outcome.answer;
      const pause = outcome.waitMilliseconds ?? PAUSES_MILLISECONDS[tries];
      const isLast = tries === PAUSES_MILLISECONDS.length || performance.now() + pause >= deadline;
      if (!outcome.transient || isLast) throw outcome.error;
      await sleep(pause, undefined, { signal });
    }
  } catch (error) {
    post.signal?.throwIfAborted();
    throw timeout.aborted ? new ModelError(`${host} gave no answer in ${post.timeoutSeconds} s`) : error;
  }
}

async function attempt(
  url: URL,
  body: string,
  given: Readonly<Record<string, string>>,
  signal: AbortSignal,
): Promise<{ readonly answer: unknown } | Failure> {
  const headers = { "content-type": "application/json", "user-agent": `kibble/${VERSION}`, ...given };
  let response, text;
  try {
    // A redirect is not followed: the key goes only where the user said.
    response = await fetch(url, { method: "POST", headers, body, signal, redirect: "manual" });
    text = await boundedText(response);
  } catch {
    return { error: new ModelError(`the connection to ${url.host} failed`), transient: true };
  }
  const answer = parseJson(text ?? "");
  const { ok, status } = response;
  if (ok && answer !== undefined) return { answer };
  if (ok) {
    const fault = text === undefined ? `over ${MOST_BYTES >> 20} MiB` : "not JSON";
    return { error: new ModelError(`the answer of ${url.host} is ${fault}`), transient: false };
  }
  const keys = Object.entries(given).filter(([name]) => /key|authorization/i.test(name))
    .map(([, value]) => value.replace(/^Bearer /, ""));
  const said = clip(oneLine(redact(complaintIn(answer), keys)), 300);
  const told = response.headers.get("x-should-retry");
  return {
    error: new ModelError(`${url.host} answered ${status}${said && `: ${said}`}`, status),
    transient: told ? told === "true" : [408, 409, 429].includes(status) || status >= 500,
    waitMilliseconds: askedWait(response.headers),
  };
}

async function boundedText(response: Response): Promise<string | undefined> {
  const chunks = [];
  let bytes = 0;
  for await (const chunk of response.body ?? []) {
    if ((bytes += chunk.length) > MOST_BYTES) return undefined;
    chunks.push(chunk);
  }
  return await new Blob(chunks).text();
}

/** Undefined for text that is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function complaintIn(answer: unknown): string {
  const { error } = Object(answer);
  return [error, error?.message].find((said) => typeof said === "string") ?? "";
}

function askedWait(headers: Headers): number | undefined {
  const after = headers.get("retry-after") ?? "";
  return [
    parseFloat(headers.get("retry-after-ms") ?? ""),
    parseFloat(after) * 1000,
    Date.parse(after) - Date.now(),
  ].find((wait) => wait >= 0);
}
