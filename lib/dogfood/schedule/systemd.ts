import { rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { writeWhole } from "../stored.ts";
import { ask, type Scheduler, tell } from "./scheduler.ts";
import { firingTimes } from "./slot.ts";

export function configHome(): string {
  return Deno.env.get("XDG_CONFIG_HOME") || join(homedir(), ".config");
}

const unitPath = (file: string) => join(configHome(), "systemd", "user", file);
const literal = (text: string) => text.replaceAll("%", "%%");
const quoted = (text: string) => `"${literal(text).replace(/["\\]/g, "\\$&")}"`;

export const systemd: Scheduler = {
  note: "User timers stop when you log out, unless you run `loginctl enable-linger`.",
  files({ name, root, command: [program, ...args], path, log, slot, now }) {
    const words = [program, ...args.map((word) => word.replaceAll("$", () => "$$"))];
    const service = `[Unit]
Description=kibble dogfood

[Service]
Type=oneshot
WorkingDirectory=${literal(root)}
Environment=${quoted(`PATH=${path}`)}
ExecStart=${words.map(quoted).join(" ")}
StandardOutput=append:${literal(log)}
`;
    const timer = `[Unit]
Description=kibble dogfood, every day

[Timer]
${firingTimes(slot, slot.zone, now).map((time) => `OnCalendar=*-*-* ${time} ${slot.zone}`).join("\n")}
Persistent=true

[Install]
WantedBy=timers.target
`;
    return [{ name: `${name}.service`, text: service }, { name: `${name}.timer`, text: timer }];
  },
  async install(name, files) {
    for (const file of files) writeWhole(unitPath(file.name), file.text);
    await tell(["systemctl", "--user", "daemon-reload"]);
    await tell(["systemctl", "--user", "enable", "--now", `${name}.timer`]);
  },
  async remove(name) {
    await ask(["systemctl", "--user", "disable", "--now", `${name}.timer`]);
    for (const kind of ["timer", "service"]) rmSync(unitPath(`${name}.${kind}`), { force: true });
    await tell(["systemctl", "--user", "daemon-reload"]);
  },
};
