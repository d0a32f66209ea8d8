import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { assertExit, makeProject, TOOLS } from "./dogfood_support.ts";
import { runProgram } from "./support/kibble.ts";
import { makeFolder, writeFiles } from "./support/repo.ts";

const records = `#!/bin/sh\necho "\${0##*/} $*" >>"$HOME/log"\n`;
const programs = {
  systemctl: records,
  launchctl: records,
  schtasks: `${records}[ "$1" != /Create ] || cp "$5" "$HOME/task.xml"\n`,
  crontab: `#!/bin/sh
[ -z "$DENIED" ] || { echo "permission denied" >&2; exit 1; }
if [ "$1" = -l ]; then cat "$HOME/crontab"; else cat >"$HOME/crontab"; fi\n`,
  claude: "#!/bin/sh\necho DOGFOOD_RESULT: PASS\n",
};

async function installed(scheduler, slot = "--time 2:30 --tz America/New_York") {
  const files = { ".dogfood/scenarios/a.md": "Go." };
  const project = makeProject({ config: {}, files, programs, name: "it's 100% <$odd> & co" });
  writeFiles(project.home, { crontab: "MAILTO=me\n\n5 4 * * * backup" });
  assertExit(await project.run(`schedule ${slot} --scheduler ${scheduler}`), 0, /^Installed kibble-dogfood-/);
  const inHome = (folder) => readdirSync(join(project.home, folder)).map((name) => join(project.home, folder, name));
  return { ...project, inHome, own: (name) => readFileSync(join(project.home, name), "utf8") };
}

Deno.test("dogfood: systemd accepts the units, and fires on the day whose 02:30 is skipped", async () => {
  const project = await installed("systemd");
  const units = project.inHome(".config/systemd/user").sort();
  const env = { XDG_RUNTIME_DIR: makeFolder(), TZ: "UTC" };
  const verified = await runProgram(["systemd-analyze", "--user", "verify", ...units], { env });
  assertExit(verified, 0);
  assert.doesNotMatch(verified.stderr, /kibble-dogfood/);
  const calendars = readFileSync(units[1], "utf8").match(/(?<=OnCalendar=).*/g);
  const next = await runProgram(["systemd-analyze", "calendar", "--base-time=2030-03-10 00:00 UTC", ...calendars], {
    env,
  });
  assertExit(next, 0, /2030-03-10 07:30:00 UTC/);
  assertExit(await project.run("schedule --list"), 0, /\(systemd\): every day at 02:30 America\/New_York, next on/);
  assertExit(await project.run("schedule --remove"), 0, /^Removed/);
  assert.match(project.own("log"), /enable --now \S+timer[^]*disable --now/);
  assert.deepEqual(project.inHome(".config/systemd/user"), []);
  assertExit(await project.run("schedule --list"), 0, /no schedules/);
});

Deno.test("dogfood: the launchd agent is a plist, and changing scheduler removes it", async () => {
  const project = await installed("launchd");
  const [path] = project.inHome("Library/LaunchAgents");
  assertExit(await runProgram(["xmllint", "--noout", "--nonet", path]), 0);
  const agent = createRequire(import.meta.url)(join(TOOLS, "plist")).parse(readFileSync(path, "utf8"));
  assert.equal(agent.WorkingDirectory, project.root);
  assert.equal(
    agent.ProgramArguments.slice(-7).join(" "),
    "dogfood --all --nightly --slot 02:30 --tz America/New_York",
  );
  assert.deepEqual(Object.keys(agent.StartCalendarInterval[0]), ["Hour", "Minute"]);
  assert.match(project.own("log"), /bootout .*\nlaunchctl bootstrap gui/);
  assertExit(await project.run("schedule --time 01:00 --scheduler cron"), 0);
  assert.deepEqual(project.inHome("Library/LaunchAgents"), []);
});

Deno.test("dogfood: the Windows task is UTF-16 XML, with a trigger for summer and one for winter", async () => {
  const project = await installed("windows");
  const file = join(project.home, "task.xml");
  const textOf = async (name) => (await runProgram(["xmllint", "--xpath", name, file])).stdout.trim();
  assert.deepEqual([...readFileSync(file).subarray(0, 2)], [0xff, 0xfe]);
  assert.equal(await textOf("string(//*[local-name()='WorkingDirectory'])"), project.root);
  assert.deepEqual((await textOf("//*[local-name()='StartBoundary']/text()")).match(/T.*/g), [
    "T06:30:00+00:00",
    "T07:30:00+00:00",
  ]);
  assertExit(await project.run("schedule --remove"), 0);
  assert.match(project.own("log"), /schtasks \/Delete/);
});

Deno.test("dogfood: cron's line runs the night once, and the user's own lines are kept", async () => {
  const clock = (hours) => Temporal.Now.plainTimeISO("Asia/Kolkata").add({ hours }).toString().slice(0, 5);
  const slot = `--time ${clock(0)} --tz Asia/Kolkata`;
  const project = await installed("cron", slot);
  const table = project.own("crontab");
  assertExit(await project.run(`schedule ${slot} --scheduler cron`), 0);
  assertExit(await project.run("schedule --time 03:00 --scheduler cron --print"), 0, /\* \* \* \/bin\/sh/);
  assertExit(await project.run("schedule --remove", { DENIED: "1" }), 1, /permission denied/);
  assert.equal(project.own("crontab"), table);
  const command = table.match(/(?<=\* \* \* )\/bin\/sh.*/)[0];
  for (const _ of [1, 2]) assertExit(await runProgram(["sh", "-c", command]), 0);
  assert.match(
    project.own(`.config/kibble/dogfood/${command.match(/\S+$/)[0]}.log`),
    /PASS +a[^]*filed: [^]*nothing to do: the run of .* is done/,
  );
  assertExit(await project.run(`--all --nightly --slot ${clock(-5)} --tz Asia/Kolkata`), 0, /stale/);
  assert.equal(readdirSync(join(project.root, ".dogfood/sessions")).length, 1);
  assertExit(await project.run("schedule --remove"), 0);
  assert.equal(project.own("crontab"), "MAILTO=me\n\n5 4 * * * backup\n");
});
