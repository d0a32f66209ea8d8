import { bugsIn } from "../../dogfood/triage/bugs.ts";
import { writeDigest } from "../../dogfood/digest.ts";
import { sessionJunit } from "../../dogfood/junit.ts";
import { placeOf, type Work } from "../../dogfood/project.ts";
import type { Entry } from "../../dogfood/run.ts";
import { exploration, knownScenario, readScenario, scenarioNames } from "../../dogfood/scenario.ts";
import { claimSlot } from "../../dogfood/schedule/guard.ts";
import { isGreen, type Summary } from "../../dogfood/sessions.ts";
import { exclusively } from "../../dogfood/stored.ts";
import { triage } from "../../dogfood/triage/triage.ts";
import { sessionText } from "../../dogfood/wording.ts";
import { nearest } from "../../repo/nearest.ts";
import { jsonText } from "../../report/text.ts";
import type { Command } from "../command.ts";
import { dogfood } from "../commands/dogfood.ts";
import { assertWritable, refuseLinks } from "../files.ts";
import { type Arguments, type Flag, seconds, toggle, UsageError } from "../flags/flag.ts";
import { write } from "../output.ts";
import { filingLine } from "./results.ts";
import { inProject, show, textFlag, timeFlag, ZONE } from "./shared.ts";

const SCENARIO = textFlag("scenario", "NAME", "follow this scenario; may be repeated");
const ALL = toggle("all", "follow every scenario");
const JSON_FLAG = toggle("json", "print the session's summary as JSON");
const JUNIT = textFlag("junit", "FILE", "also write the session as JUnit XML");
const NIGHTLY = toggle("nightly", "with --all: then write the digest and triage it");
const SLOT = timeFlag("slot", "with --nightly: run only once, and only if this time has just passed");
const EXPLORE = toggle("explore", "explore without a script");
const FOCUS = textFlag("focus", "TEXT", "what to explore");
const PORTAL = textFlag("portal", "ID", "where to start");
const USER = textFlag("user", "KEY", "whom to sign in as");
const DURATION: Flag<number> = { name: "duration", value: "TIME", help: "at most (default: 15m)", parse: seconds };

/** The first of each pair means nothing without the second. */
const NEEDS: readonly (readonly [Flag, Flag])[] = [
  [NIGHTLY, ALL],
  [SLOT, NIGHTLY],
  [ZONE, SLOT],
  [EXPLORE, FOCUS],
  ...[FOCUS, PORTAL, USER, DURATION].map((flag) => [flag, EXPLORE] as const),
];

export const run: Command = {
  name: "run",
  help: "follow a web app's written journeys in a browser",
  operands: "[COMMAND...]",
  flags: {
    "Scenarios": [SCENARIO, ALL, JSON_FLAG, JUNIT],
    "Nightly": [NIGHTLY, SLOT, ZONE],
    "Exploring": [EXPLORE, FOCUS, PORTAL, USER, DURATION],
  },
  run(args) {
    const mode = modeOf(args);
    const junit = args.get(JUNIT);
    if (junit) {
      refuseLinks("--junit", junit, ["."]);
      assertWritable("--junit", junit);
    }
    return inProject((work) => {
      const entries = entriesOf(work, args);
      const lock = placeOf(work, "state", "run.lock");
      return exclusively(lock, "another run is using this project", () => follow(work, mode, entries, args));
    });
  },
};

async function follow(work: Work, mode: Summary["mode"], entries: readonly Entry[], args: Arguments): Promise<number> {
  const time = args.get(SLOT);
  const timezone = args.get(ZONE) ?? work.config.timezone ?? Temporal.Now.timeZoneId();
  const dropped = time && claimSlot(work, { time, zone: timezone }, Temporal.Now.instant());
  if (dropped) {
    await work.say(`nothing to do: ${dropped}`);
    return 0;
  }
  const { runSession } = await import("../../dogfood/run.ts");
  const session = await runSession({ ...work, config: { timezone, ...work.config } }, mode, entries);
  await (args.get(JSON_FLAG)
    ? write(Deno.stdout, jsonText(session))
    : show(sessionText(session, bugsIn(work, session))));
  const junit = args.get(JUNIT);
  if (junit) await Deno.writeTextFile(junit, sessionJunit(session));
  if (mode === "nightly" && !session.aborted) {
    const { digest, folder } = await writeDigest(work, session);
    await work.say(`the digest is in ${folder}`);
    for (const filing of await triage(work, digest)) await work.say(filingLine(filing));
  }
  return isGreen(session) ? 0 : 1;
}

function modeOf(args: Arguments): Summary["mode"] {
  const [stray] = args.operands;
  if (stray !== undefined) {
    const near = nearest(stray, dogfood.operandChoices!);
    throw new UsageError(`"${stray}" is not a command. Did you mean ${near ?? `--scenario ${stray}`}?`);
  }
  for (const [flag, needed] of NEEDS) {
    if (args.get(flag) && !args.get(needed)) throw new UsageError(`--${flag.name} needs --${needed.name}`);
  }
  if ([SCENARIO, ALL, EXPLORE].filter((flag: Flag) => args.get(flag)).length !== 1) {
    throw new UsageError("choose one of --scenario NAME, --all and --explore, or start with `kibble dogfood init`");
  }
  return args.get(NIGHTLY) ? "nightly" : args.get(ALL) ? "all" : args.get(EXPLORE) ? "explore" : "scenario";
}

function entriesOf(work: Work, args: Arguments): Entry[] {
  const focus = args.get(FOCUS);
  if (focus) {
    const choices = { focus, portal: args.get(PORTAL), user: args.get(USER), timeout_s: args.get(DURATION) ?? 900 };
    return [{ name: "explore", read: () => exploration(work, choices) }];
  }
  const names = args.get(ALL) ? scenarioNames(work) : args.all(SCENARIO).map((name) => knownScenario(work, name));
  return [...new Set(names)].map((name) => ({ name, read: () => readScenario(work, name) }));
}
