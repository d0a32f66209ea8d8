import { STAGES } from "../../dogfood/config.ts";
import { runHooks as runStage } from "../../dogfood/process/hooks.ts";
import { placeOf } from "../../dogfood/project.ts";
import { findSession } from "../../dogfood/sessions.ts";
import { waitForUrl as wait } from "../../dogfood/process/wait_for_url.ts";
import type { Command } from "../command.ts";
import { type Flag, oneOf, seconds } from "../flags/flag.ts";
import { address, inProject, textFlag } from "./shared.ts";

const SESSION = textFlag("session", "ID", "give the hooks this session, and log to it");
const SCENARIO = textFlag("scenario", "NAME", "give the hooks this scenario's name");
const TIMEOUT: Flag<number> = {
  name: "timeout",
  value: "TIME",
  help: "how long to try (default: 60s)",
  parse: seconds,
};
const INTERVAL: Flag<number> = { name: "interval", value: "TIME", help: "between tries (default: 1s)", parse: seconds };

export const runHooks: Command = {
  name: "run-hooks",
  help: `run one stage's hooks: ${STAGES.join(", ")}`,
  operands: "<STAGE>",
  flags: { "Hooks": [SESSION, SCENARIO] },
  run(args) {
    const stage = oneOf(STAGES, args.operands[0]);
    return inProject(async (work) => {
      const session = args.get(SESSION) ? findSession(work, args.get(SESSION)) : undefined;
      const name = args.get(SCENARIO);
      const status = session?.scenarios.find((result) => result.name === name)?.attempts.at(-1)?.status;
      if (!work.config.lifecycle[stage]?.length) await work.say(`dogfoodrc.json has no ${stage} hooks`);
      const failure = await runStage(work, stage, session?.id, {
        ...name && { DOGFOOD_SCENARIO_NAME: name },
        ...status && stage === "post_scenario" && { DOGFOOD_SCENARIO_STATUS: status },
        ...session && stage === "post_digest" && { DOGFOOD_DIGEST_DIR: placeOf(work, "digests", session.day) },
      });
      if (failure) await work.say(failure);
      return failure ? 1 : 0;
    });
  },
};

export const waitForUrl: Command = {
  name: "wait-for-url",
  help: "wait until an address answers 2xx or 3xx",
  operands: "<URL>",
  flags: { "Waiting": [TIMEOUT, INTERVAL] },
  async run(args) {
    await wait(address(args.operands[0]), args.get(TIMEOUT) ?? 60, args.get(INTERVAL) ?? 1);
    return 0;
  },
};
