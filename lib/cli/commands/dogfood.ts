import type { Command } from "../command.ts";

/** Its operands are every word after its name, which it parses itself. */
export const dogfood: Command = {
  name: "dogfood",
  help: "follow a web app's written journeys in a browser",
  operands: "[COMMAND...]",
  operandChoices: [
    ...["init", "credentials", "context", "skills", "digest", "read-findings", "report-bug", "triage", "schedule"],
    ...["run-hooks", "wait-for-url"],
  ],
  flags: {},
  async run({ operands }) {
    const [{ DOGFOOD_COMMANDS }, { dispatch }] = await Promise.all([import("../dogfood/mod.ts"), import("../mod.ts")]);
    return await dispatch(operands, DOGFOOD_COMMANDS, "kibble dogfood");
  },
};
