import { rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { markupText } from "../../report/text.ts";
import { writeWhole } from "../stored.ts";
import { ask, type Scheduler, tell } from "./scheduler.ts";
import { firingTimes } from "./slot.ts";

const agentPath = (name: string) => join(homedir(), "Library", "LaunchAgents", `${name}.plist`);
const string = (text: string) => `<string>${markupText(text)}</string>`;
const domain = () => `gui/${Deno.uid()}`;

export const launchd: Scheduler = {
  files({ name, root, command, path, log, slot, machineZone, now }) {
    const times = firingTimes(slot, machineZone, now).map(({ hour, minute }) =>
      `<dict><key>Hour</key><integer>${hour}</integer><key>Minute</key><integer>${minute}</integer></dict>`
    );
    const text = `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key>${string(name)}
  <key>ProgramArguments</key>
  <array>
    ${command.map(string).join("\n    ")}
  </array>
  <key>WorkingDirectory</key>${string(root)}
  <key>EnvironmentVariables</key><dict><key>PATH</key>${string(path)}</dict>
  <key>StandardOutPath</key>${string(log)}
  <key>StandardErrorPath</key>${string(log)}
  <key>StartCalendarInterval</key>
  <array>
    ${times.join("\n    ")}
  </array>
</dict>
</plist>
`;
    return [{ name: `${name}.plist`, text }];
  },
  async install(name, [{ text }]) {
    await this.remove(name);
    writeWhole(agentPath(name), text);
    await tell(["launchctl", "bootstrap", domain(), agentPath(name)]);
  },
  async remove(name) {
    // This fails if the agent is not loaded, which is as good.
    await ask(["launchctl", "bootout", `${domain()}/${name}`]);
    rmSync(agentPath(name), { force: true });
  },
};
