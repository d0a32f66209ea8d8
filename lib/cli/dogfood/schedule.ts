import { openProject } from "../../dogfood/project.ts";
import * as schedules from "../../dogfood/schedule/mod.ts";
import { nextRun, type Slot } from "../../dogfood/schedule/slot.ts";
import type { Command } from "../command.ts";
import { type Arguments, choice, type Flag, toggle, UsageError } from "../flags/flag.ts";
import { say } from "../output.ts";
import { show, textFlag, timeFlag, ZONE } from "./shared.ts";

const TIME = timeFlag("time", "run `--all --nightly` at this time every day");
const SCHEDULER = choice("scheduler", schedules.SCHEDULER_NAMES, "instead of this machine's own");
const PRINT = toggle("print", "print the files, and install nothing");
const LIST = toggle("list", "list your schedules, of every project");
const REMOVE = toggle("remove", "remove this project's schedule");
const NAME = textFlag("name", "NAME", "with --remove: another schedule, as --list names it");

export const schedule: Command = {
  name: "schedule",
  help: "install, print, list or remove the nightly run",
  flags: { "Install": [TIME, ZONE, SCHEDULER, PRINT], "Manage": [LIST, REMOVE, NAME] },
  async run(args) {
    if ([TIME, LIST, REMOVE].filter((flag: Flag) => args.get(flag)).length !== 1) {
      throw new UsageError("choose one of --time HH:MM, --list and --remove");
    }
    if (args.get(PRINT) && !args.get(TIME)) throw new UsageError("--print needs --time");
    await show(await (args.get(LIST) ? list() : args.get(REMOVE) ? remove(args) : install(args)));
    return 0;
  },
};

function when(slot: Slot): string {
  const next = nextRun(slot, Temporal.Now.instant()).toZonedDateTimeISO(slot.zone).toPlainDate();
  return `every day at ${slot.time} ${slot.zone}, next on ${next}`;
}

async function install(args: Arguments): Promise<string> {
  const { root, config } = openProject(Deno.cwd());
  const slot = {
    time: args.get(TIME)!,
    zone: args.get(ZONE) ?? ZONE.parse(config.timezone ?? Temporal.Now.timeZoneId()),
  };
  const job = schedules.jobFor(root, slot);
  const kind = args.get(SCHEDULER) ?? await schedules.nativeScheduler();
  const scheduler = schedules.SCHEDULERS[kind];
  if (args.get(PRINT)) {
    const files = scheduler.files(job);
    return files.map(({ name, text }) => files.length > 1 ? `# ${name}\n${text}` : text).join("\n");
  }
  await schedules.installSchedule(job, kind);
  if (scheduler.note) await say(scheduler.note);
  return `Installed ${job.name} with ${kind}: ${when(slot)}.\n`;
}

function list(): string {
  const lines = schedules.listSchedules().map((one) =>
    `${one.name} (${one.scheduler}): ${when(one)}, in ${one.root}\n`
  );
  return lines.join("") || "There are no schedules.\n";
}

async function remove(args: Arguments): Promise<string> {
  const name = args.get(NAME) ?? schedules.scheduleName(openProject(Deno.cwd()).root);
  const found = schedules.listSchedules().find((one) => one.name === name);
  if (!found) return `There is no schedule ${name}.\n`;
  await schedules.removeSchedule(found);
  return `Removed ${name}.\n`;
}
