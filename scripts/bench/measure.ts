import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Report } from "../../lib/judge/result.ts";
import { quote } from "../../lib/shell/quote.ts";

export const ROOT = resolve(import.meta.dirname!, "../..");

export interface Measurement {
  readonly seconds: number;
  readonly stdout: string;
  readonly stderr: string;
}

/** One line of the table. */
export interface Figure {
  readonly work: string;
  readonly value: number;
  /** Absent from a figure that only shows a limit. */
  readonly target?: number;
  readonly floor: number;
  readonly unit: "s" | "MB" | "times";
}

/** Wall time, from the start of the process to its end. A run that fails has measured nothing. */
export function timed([program, ...args]: readonly string[]): Measurement {
  const start = performance.now();
  const done = new Deno.Command(program, { args, stdin: "null" }).outputSync();
  const seconds = (performance.now() - start) / 1000;
  const [stdout, stderr] = [done.stdout, done.stderr].map((bytes) => new TextDecoder().decode(bytes));
  if (!done.success) {
    throw new Error(`${program} ${args.join(" ")} exited ${done.code}:\n${(stdout + stderr).slice(-3000)}`);
  }
  return { seconds, stdout, stderr };
}

export function deno(script: string, ...args: string[]): Measurement & { readonly megabytes: number } {
  const flags = ["--quiet", "--allow-all", "--config", join(ROOT, "deno.json")];
  const preload = join(import.meta.dirname!, "peak.ts");
  const measured = timed([Deno.execPath(), "run", ...flags, "--preload", preload, resolve(ROOT, script), ...args]);
  return { ...measured, megabytes: Number(measured.stderr.match(/^peak (\d+)$/m)![1]) * 1024 / 1e6 };
}

export function kibble(...args: string[]): ReturnType<typeof deno> {
  return deno("main.ts", ...args);
}

/** A check in which each of `kinds` must have passed, so that a skipped one cannot look fast. */
export function check(kinds: readonly string[], ...args: string[]): ReturnType<typeof deno> & { report: Report } {
  const measured = kibble("--json", ...args);
  const report: Report = JSON.parse(measured.stdout);
  const missed = report.checks.find(({ kind, status }) => kinds.includes(kind) && status !== "PASS") ??
    kinds.find((kind) => report.checks.every((check) => check.kind !== kind));
  if (missed) throw new Error(`This did not pass: ${JSON.stringify(missed).slice(0, 3000)}`);
  return { ...measured, report };
}

/** One plain `run` of the engine's own client, which is sent the folder and runs the lines. */
export function floor(engine: string, image: string, folder: string, lines: readonly string[]): number {
  const script = ["mkdir /src", "cd /src", "tar xf -", ...lines].join("\n");
  const run = `${engine} run --rm -i ${quote(image)} bash -ec ${quote(script)}`;
  return timed(["bash", "-c", `tar cf - -C ${quote(folder)} --exclude .git . | ${run}`]).seconds;
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((one, other) => one - other);
  return (sorted[Math.floor((sorted.length - 1) / 2)] + sorted[Math.floor(sorted.length / 2)]) / 2;
}

export function repeat<Result>(times: number, measure: (round: number) => Result): Result[] {
  return Array.from({ length: times }, (_, round) => measure(round));
}

export function writeTree(folder: string, files: Readonly<Record<string, string>>): string {
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents);
  }
  return folder;
}

export function writeRepository(folder: string, files: Readonly<Record<string, string>>): string {
  execFileSync("git", ["init", "--quiet", writeTree(folder, files)]);
  execFileSync("git", ["-C", folder, "add", "--all"]);
  return folder;
}
