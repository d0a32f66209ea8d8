import type { Progress, ProgressEvent } from "../machine/progress.ts";
import { type Paint, paintStatus, PLAIN } from "../report/paint.ts";
import { clip, duration, oneLine } from "../report/text.ts";
import { print, screenOf } from "./output.ts";

export interface ProgressDisplay {
  readonly progress: Progress;
  /** Resolves once the screen is ready for the report. */
  close(): Promise<void>;
}

type Show = (text: string) => void;

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MILLISECONDS = 100;
const MOST_TASKS = 8;

/** Progress on stderr: redrawn in place on a colour terminal, and a line for each event elsewhere. */
export function showProgress({ verbose, signal }: { verbose: boolean; signal: AbortSignal }): ProgressDisplay {
  let written = Promise.resolve();
  const show: Show = (text) => written = written.then(() => print(Deno.stderr, text));
  const { paint } = screenOf(Deno.stderr);
  const display = paint === PLAIN ? plainDisplay(show, verbose) : liveDisplay(show, paint);
  const interrupted = () => display.progress({ type: "started", task: "cleaning up (interrupt again to quit now)" });
  signal.addEventListener("abort", interrupted);
  return {
    progress: display.progress,
    close() {
      signal.removeEventListener("abort", interrupted);
      display.stop();
      return written;
    },
  };
}

function plainDisplay(show: Show, verbose: boolean) {
  const progress: Progress = (event) => {
    const task = oneLine(event.task);
    if (event.type === "started") show(`kibble: ${task}\n`);
    else if (event.type === "activity" && verbose) show(`kibble: ${task}: ${clip(oneLine(event.text), 200)}\n`);
    else if (event.type === "finished" && event.check) {
      show(`kibble: ${task}: ${event.check.status} in ${duration(event.check.seconds)}\n`);
    }
  };
  return { progress, stop() {} };
}

function liveDisplay(show: Show, paint: Paint) {
  const running = new Map<string, { readonly since: number; activity: string }>();
  let latest = "";
  let finished = 0;
  let height = 0;
  let frame = 0;

  // Wrapping is off while a frame is drawn, so each row takes one line however wide it is.
  const draw = (rows: readonly string[]) => {
    const up = height > 0 ? `\x1b[${height}A` : "";
    if (up || rows.length > 0) show(`\r${up}\x1b[J\x1b[?7l${rows.map((row) => `${row}\n`).join("")}\x1b[?7h`);
    height = rows.length;
  };
  const timer = setInterval(() => {
    const spinner = paint(SPINNER[frame++ % SPINNER.length], "cyan");
    const rows = [...running].slice(-MOST_TASKS).map(([task, { since, activity }]) => {
      const elapsed = duration((performance.now() - since) / 1000);
      return `${spinner} ${oneLine(task)} ${paint(`${elapsed}  ${clip(oneLine(activity), 200)}`, "dim")}`;
    });
    draw(finished > 0 ? [`${paint(`${finished} done, last:`, "dim")} ${latest}`, ...rows] : rows);
  }, FRAME_MILLISECONDS);

  const progress = (event: ProgressEvent) => {
    const task = running.get(event.task);
    if (event.type === "started") running.set(event.task, { since: performance.now(), activity: "" });
    if (event.type === "activity" && task) task.activity = event.text;
    if (event.type !== "finished") return;
    running.delete(event.task);
    if (!event.check) return;
    finished++;
    latest = `${paintStatus(paint, event.check.status)} ${oneLine(event.task)}`;
  };
  const stop = () => {
    clearInterval(timer);
    draw([]);
  };
  return { progress, stop };
}
