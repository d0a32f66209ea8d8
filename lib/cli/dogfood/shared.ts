import { isTimeZone, webAddress } from "../../dogfood/config.ts";
import { openProject, type Work } from "../../dogfood/project.ts";
import { printable } from "../../report/text.ts";
import { type Flag, nonEmpty, UsageError } from "../flags/flag.ts";
import { print, say } from "../output.ts";
import { interruptibly } from "../signals.ts";

export function textFlag(name: string, value: string, help: string): Flag<string> {
  return { name, value, help, parse: nonEmpty };
}

export const SESSION = textFlag("session", "ID", "the session (default: the newest)");

export function timeFlag(name: string, help: string): Flag<string> {
  const parse = (text: string) => {
    if (!/^([01]?\d|2[0-3]):[0-5]\d$/.test(text)) throw new UsageError(`"${text}" is not a time; write it as 01:00`);
    return text.padStart(5, "0");
  };
  return { name, value: "HH:MM", help, parse };
}

export const ZONE: Flag<string> = {
  name: "tz",
  value: "ZONE",
  help: "the time's zone (default: timezone in dogfoodrc.json, or this machine's)",
  parse(text) {
    if (!isTimeZone(text)) throw new UsageError(`"${text}" is not a time zone; write it as America/New_York`);
    return Temporal.Now.zonedDateTimeISO(text).timeZoneId;
  },
};

export function address(text: string): string {
  const { error } = webAddress.safeParse(text);
  if (error) throw new UsageError(error.issues[0].message);
  return text;
}

export function show(text: string): Promise<void> {
  return print(Deno.stdout, printable(text));
}

/** Runs `task` in the project around the working folder. */
export function inProject(task: (work: Work) => Promise<number>): Promise<number> {
  const project = openProject(Deno.cwd());
  return interruptibly((signal) => task({ ...project, signal, say }));
}
