import { basename, join } from "node:path";
import { z } from "zod";
import { readingIfPresent } from "../../repo/disk.ts";
import { idOf } from "../triage/bugs.ts";
import { isTimeZone } from "../config.ts";
import { kibbleCommand } from "../process/process.ts";
import { namesIn, readStored, version, writeStored } from "../stored.ts";
import { cron } from "./cron.ts";
import { launchd } from "./launchd.ts";
import { ask, type Job } from "./scheduler.ts";
import type { Slot } from "./slot.ts";
import { configHome, systemd } from "./systemd.ts";
import { windows } from "./windows.ts";

export const SCHEDULERS = { systemd, cron, launchd, windows } as const;
export const SCHEDULER_NAMES = ["systemd", "cron", "launchd", "windows"] as const;

const record = z.object({
  version,
  name: z.string(),
  root: z.string(),
  scheduler: z.enum(SCHEDULER_NAMES),
  time: z.string(),
  zone: z.string(),
});

type Schedule = z.infer<typeof record>;

/** Records are the user's, not the project's, so a schedule can be found after its project has gone. */
const recordsFolder = () => join(configHome(), "kibble", "dogfood");
const recordPath = (name: string) => join(recordsFolder(), `${name}.json`);

export function scheduleName(root: string): string {
  return `kibble-dogfood-${basename(root).replace(/[^a-z\d]+/gi, "-").slice(0, 30)}-${idOf(root).slice(0, 8)}`;
}

export async function nativeScheduler(): Promise<Schedule["scheduler"]> {
  if (Deno.build.os === "darwin") return "launchd";
  if (Deno.build.os === "windows") return "windows";
  try {
    return (await ask(["systemctl", "--user", "is-active", "default.target"])).code === 0 ? "systemd" : "cron";
  } catch {
    return "cron";
  }
}

export function jobFor(root: string, slot: Slot): Job {
  const command = [...kibbleCommand(), "dogfood", "--all", "--nightly", "--slot", slot.time, "--tz", slot.zone];
  const path = Deno.env.get("PATH") ?? "";
  if (/\p{Cc}/u.test(root + path + command.join())) {
    throw new Error("a schedule cannot hold a path with a line break or a tab; rename the folder");
  }
  // Not in the project, where `git clean` would take its folder and so stop the job from starting.
  const log = join(recordsFolder(), `${scheduleName(root)}.log`);
  return {
    name: scheduleName(root),
    root,
    command,
    path,
    log,
    slot,
    machineZone: machineZone(),
    now: Temporal.Now.instant(),
  };
}

/** Schedulers follow the system's zone, whatever TZ this shell has. */
function machineZone(): string {
  const link = readingIfPresent("/etc/localtime", () => Deno.realPathSync("/etc/localtime"));
  const zone = link?.match(/zoneinfo[^/]*\/(.+)/)?.[1];
  return zone && isTimeZone(zone) ? zone : Temporal.Now.timeZoneId();
}

export async function installSchedule(job: Job, scheduler: Schedule["scheduler"]): Promise<void> {
  const { name, root, slot } = job;
  const earlier = readStored(recordPath(name), record);
  Deno.mkdirSync(recordsFolder(), { recursive: true });
  await SCHEDULERS[scheduler].install(name, SCHEDULERS[scheduler].files(job));
  writeStored(recordPath(name), { name, root, scheduler, ...slot });
  if (earlier && earlier.scheduler !== scheduler) await SCHEDULERS[earlier.scheduler].remove(name);
}

export function listSchedules(): Schedule[] {
  return namesIn(recordsFolder()).filter((file) => file.endsWith(".json"))
    .flatMap((file) => readStored(join(recordsFolder(), file), record) ?? []);
}

export async function removeSchedule({ name, scheduler }: Schedule): Promise<void> {
  await SCHEDULERS[scheduler].remove(name);
  Deno.removeSync(recordPath(name));
}
