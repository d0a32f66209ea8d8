import { setTimeout as sleep } from "node:timers/promises";
import { VERSION } from "../version.ts";

export interface Patience {
  readonly timeoutMilliseconds: number;
  /** One for each retry. */
  readonly pauseMilliseconds: readonly number[];
}

const PATIENCE: Patience = { timeoutMilliseconds: 10_000, pauseMilliseconds: [500, 2000] };
const LONGEST_PAUSE_MILLISECONDS = 10_000;

/** Gives what went wrong, if the report was not taken. It never names the address, whose path may be a secret. */
export async function postReport(url: URL, body: string, patience: Patience = PATIENCE): Promise<string | undefined> {
  for (let tries = 1;; tries++) {
    const failure = await post(url, body, patience.timeoutMilliseconds);
    if (!failure) return undefined;
    const pause = patience.pauseMilliseconds.at(tries - 1);
    if (!failure.transient || pause === undefined) return `${failure.what}${tries > 1 ? ` (${tries} tries)` : ""}`;
    await sleep(Math.min(Math.max(pause, failure.waitMilliseconds || 0), LONGEST_PAUSE_MILLISECONDS));
  }
}

interface Failure {
  readonly what: string;
  readonly transient: boolean;
  readonly waitMilliseconds?: number;
}

async function post(url: URL, body: string, timeoutMilliseconds: number): Promise<Failure | undefined> {
  const signal = AbortSignal.timeout(timeoutMilliseconds);
  const headers = { "content-type": "application/json", "user-agent": `kibble/${VERSION}` };
  try {
    // A redirect is not followed: the report goes only where the user said.
    const response = await fetch(url, { method: "POST", headers, body, signal, redirect: "manual" });
    await response.body?.cancel();
    const { ok, status } = response;
    return ok ? undefined : {
      what: `it answered ${status}`,
      transient: status === 408 || status === 429 || status >= 500,
      waitMilliseconds: Number(response.headers.get("retry-after")) * 1000,
    };
  } catch {
    const what = signal.aborted ? `no answer in ${timeoutMilliseconds / 1000} s` : "the connection failed";
    return { what, transient: true };
  }
}
