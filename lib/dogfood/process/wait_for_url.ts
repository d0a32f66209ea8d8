import { setTimeout as sleep } from "node:timers/promises";
import { within } from "./process.ts";

const LONGEST_REQUEST_SECONDS = 30;

/** Resolves once the address answers 2xx or 3xx. A redirect, as to a sign-in page, is healthy and is not followed. */
export async function waitForUrl(url: string, timeoutSeconds: number, intervalSeconds: number): Promise<void> {
  const deadline = within(timeoutSeconds);
  let last = "it never answered";
  while (!deadline.aborted) {
    try {
      const response = await fetch(url, { redirect: "manual", signal: within(LONGEST_REQUEST_SECONDS, deadline) });
      await response.body?.cancel();
      if (response.status < 400) return;
      last = `its last answer was ${response.status}`;
    } catch {
      // It is not listening yet.
    }
    await sleep(intervalSeconds * 1000, undefined, { signal: deadline }).catch(() => {});
  }
  throw new Error(`${url} was not healthy within ${timeoutSeconds} s: ${last}; start the app, or raise --timeout`);
}
