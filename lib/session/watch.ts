/** Decides how long to wait for a line, and when one that does not end is a server. */
import type { Evidence } from "./evidence.ts";
import type { Execution } from "./execution.ts";
import type { RunOptions } from "./session.ts";

/** A test suite may open a port too, but seldom keeps the same one for this long. */
const PORT_GRACE_MS = 2000;
/** The wait for a job that shows no sign of being ready; the longer one applies while it is still computing. */
const IDLE_JOB_MS = 2500;
const BUSY_JOB_MS = 6000;
/** A build may watch files too, but does not rest for this long. */
const IDLE_WATCHER_MS = 5000;

type End = Exclude<Evidence["end"], "unparsed"> | "watching";

/** Waits until the line ends, serves, rests while it watches files, or runs out of time. */
export async function watchLine(line: Execution, options: RunOptions): Promise<End> {
  const limit = options.timeoutSeconds * 1000;
  const firstSeen = new Map<number, number>();
  const idleFor = idleTimer(line);
  while (!await line.wait(Math.min(limit - line.milliseconds, pause(line, 100)))) {
    if (line.milliseconds >= limit) {
      await line.stop();
      return "timeout";
    }
    if (options.background === "never" && !options.readyLog) continue;
    await line.look();
    const listeners = await line.listeners();
    if (line.ended) break;
    // In `server & sleep 5; client` the line is going to end by itself; in `server & wait` it is not.
    const holding = listeners.filter(({ pid }) => line.inForeground(pid) || line.foreground().length === 0);
    for (const port of firstSeen.keys()) if (!holding.some((held) => held.port === port)) firstSeen.delete(port);
    for (const { port } of holding) if (!firstSeen.has(port)) firstSeen.set(port, line.milliseconds);
    const listeningFor = line.milliseconds - Math.min(...firstSeen.values());
    if (isReady(line, options, listeningFor) && await line.moveToBackground(holding)) return "serving";
    if (idleFor() >= IDLE_WATCHER_MS && line.watchesFiles && listeners.length === 0 && !options.readyLog) {
      await line.stop();
      return "watching";
    }
  }
  return "exited";
}

/** Tells, after each look, for how long the line's processes have used no processor time. */
function idleTimer(line: Execution): () => number {
  let work = "";
  let lastBusy = line.milliseconds;
  return () => {
    const before = work;
    work = line.processes.map(({ cpuTime }) => cpuTime).join();
    if (work !== before) lastBusy = line.milliseconds;
    return line.milliseconds - lastBusy;
  };
}

function isReady(line: Execution, { background, readyLog, timeoutSeconds }: RunOptions, listeningFor: number): boolean {
  if (readyLog) return line.recording.sawReadyLog;
  const allowing = (milliseconds: number) => Math.min(milliseconds, timeoutSeconds * 500);
  if (background === "always") return listeningFor >= 0 || line.milliseconds >= allowing(IDLE_JOB_MS);
  return listeningFor >= allowing(PORT_GRACE_MS);
}

/** After a line with `&`, gives its job time to listen, to print `readyLog` or to die. False if `readyLog` never came. */
export async function watchJob(line: Execution, { readyLog, timeoutSeconds }: RunOptions): Promise<boolean> {
  const began = line.milliseconds;
  const idleFor = idleTimer(line);
  while (line.processes.length > 0) {
    if (readyLog ? line.recording.sawReadyLog : (await line.listeners()).length > 0) break;
    if (line.milliseconds >= timeoutSeconds * 1000) return !readyLog;
    const busy = idleFor() < 500;
    if (!readyLog && line.milliseconds - began >= (busy ? BUSY_JOB_MS : IDLE_JOB_MS)) break;
    await line.wait(pause(line, 20), () => line.recording.sawReadyLog);
    await line.look();
  }
  return true;
}

/** The longer a line has run, the less often it is looked at. */
function pause(line: Execution, shortest: number): number {
  return Math.min(500, Math.max(shortest, line.milliseconds / 8));
}
