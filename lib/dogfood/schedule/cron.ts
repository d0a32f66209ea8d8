import { rmSync } from "node:fs";
import { join } from "node:path";
import { quote } from "../../shell/quote.ts";
import { complaintOf } from "../process/process.ts";
import { writeWhole } from "../stored.ts";
import { ask, type Scheduler, tell } from "./scheduler.ts";
import { firingTimes } from "./slot.ts";
import { configHome } from "./systemd.ts";

const scriptOf = (name: string) => join(configHome(), "kibble", "dogfood", `${name}.sh`);

/** CRON_TZ is not used: most crons ignore it, and the rest apply it to the user's later lines too. */
export const cron: Scheduler = {
  files({ name, root, command, path, log, slot, machineZone, now }) {
    // A crontab's command may hold only about 1000 characters, which a PATH alone can pass.
    const script = `exec >>${quote(log)} 2>&1\nexport PATH=${quote(path)}\n` +
      `cd ${quote(root)} && exec ${command.map(quote).join(" ")}\n`;
    const run = `/bin/sh ${quote(scriptOf(name))}`.replaceAll("%", "\\%");
    const lines = firingTimes(slot, machineZone, now).map(({ hour, minute }) =>
      `${minute} ${hour} * * * ${run} # ${name}\n`
    );
    return [{ name: "crontab", text: lines.join("") }, { name: scriptOf(name), text: script }];
  },
  async install(name, [lines, script]) {
    const others = await otherLines(name);
    writeWhole(script.name, script.text);
    await tell(["crontab", "-"], others + lines.text);
  },
  async remove(name) {
    await tell(["crontab", "-"], await otherLines(name));
    rmSync(scriptOf(name), { force: true });
  },
};

async function otherLines(name: string): Promise<string> {
  const exit = await ask(["crontab", "-l"]);
  // Taking any other failure for an empty table would wipe the user's jobs.
  if (exit.code !== 0 && !/no crontab|no such file/i.test(exit.stderr)) {
    throw new Error(`crontab -l ${complaintOf(exit)}`);
  }
  const lines = exit.stdout ? exit.stdout.replace(/\n$/, "").split("\n") : [];
  return lines.filter((line) => !line.endsWith(` # ${name}`)).map((line) => `${line}\n`).join("");
}
