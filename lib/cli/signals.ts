const EXIT_CODES = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 } as const;
type Name = keyof typeof EXIT_CODES;

/** A launcher may pass on the signal that its process group also got, so a quick repeat is the same request. */
const REPEAT_MILLISECONDS = 1000;
/** An engine that does not answer must not hold the process. The next run removes what this one leaves. */
const CLEAN_UP_MILLISECONDS = 8000;

/**
 * Runs `work`, which a signal asks to clean up and finish; the exit code is then the signal's. A second signal ends
 * the process at once.
 */
export async function interruptibly(work: (signal: AbortSignal) => Promise<number>): Promise<number> {
  const controller = new AbortController();
  let first: { readonly code: number; readonly at: number } | undefined;
  const names = Deno.build.os === "windows" ? ["SIGINT" as const] : Object.keys(EXIT_CODES) as Name[];
  const listeners = names.map((name) => {
    const listener = () => {
      if (first && performance.now() - first.at > REPEAT_MILLISECONDS) Deno.exit(first.code);
      first ??= { code: EXIT_CODES[name], at: performance.now() };
      Deno.unrefTimer(Number(setTimeout(() => Deno.exit(first!.code), CLEAN_UP_MILLISECONDS)));
      controller.abort();
    };
    Deno.addSignalListener(name, listener);
    return { name, listener };
  });
  try {
    const code = await work(controller.signal);
    return first?.code ?? code;
  } finally {
    for (const { name, listener } of listeners) Deno.removeSignalListener(name, listener);
  }
}
