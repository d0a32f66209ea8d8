import { Buffer } from "node:buffer";
import { join } from "node:path";
import { markupText } from "../../report/text.ts";
import { withScratch } from "../stored.ts";
import { ask, type Scheduler, tell } from "./scheduler.ts";
import { firingTimes } from "./slot.ts";

/** Backslashes are special only before a quote. */
const quoted = (word: string) =>
  `"${word.replace(/(\\+)("|$)|"/g, (_, run = "", end = '"') => run + run + (end && '\\"'))}"`;

export const windows: Scheduler = {
  note: "The task runs only while you are signed in.",
  files({ name, root, command: [program, ...args], slot, now }) {
    const today = now.toZonedDateTimeISO("UTC").toPlainDate();
    // Times in UTC hold whatever the machine's own zone does.
    const triggers = firingTimes(slot, "UTC", now).map((time) =>
      `<CalendarTrigger>
      <StartBoundary>${today}T${time}+00:00</StartBoundary>
      <ScheduleByDay><DaysInterval>1</DaysInterval></ScheduleByDay>
    </CalendarTrigger>`
    );
    // With no encoding declared, the text is right both as printed and as the UTF-16 that is registered.
    const text = `<?xml version="1.0"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <Triggers>
    ${triggers.join("\n    ")}
  </Triggers>
  <Settings>
    <MultipleInstancesPolicy>IgnoreNew</MultipleInstancesPolicy>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <StartWhenAvailable>true</StartWhenAvailable>
  </Settings>
  <Actions>
    <Exec>
      <Command>${markupText(program)}</Command>
      <Arguments>${markupText(args.map(quoted).join(" "))}</Arguments>
      <WorkingDirectory>${markupText(root)}</WorkingDirectory>
    </Exec>
  </Actions>
</Task>
`;
    return [{ name: `${name}.xml`, text }];
  },
  install: (name, [file]) =>
    withScratch(async (scratch) => {
      const path = join(scratch, file.name);
      Deno.writeFileSync(path, Buffer.from(`\ufeff${file.text}`, "utf16le"));
      await tell(["schtasks", "/Create", "/TN", name, "/XML", path, "/F"]);
    }),
  async remove(name) {
    if ((await ask(["schtasks", "/Query", "/TN", name])).code === 0) {
      await tell(["schtasks", "/Delete", "/TN", name, "/F"]);
    }
  },
};
