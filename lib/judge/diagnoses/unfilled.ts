import { SHORT_METAVARIABLE } from "../../plan/placeholders.ts";
import { type Diagnosis, skipped } from "../case.ts";

export const unfilled: Diagnosis = ({ line: { command }, complaint }) => {
  const said = new Set(complaint.split(/\W+/));
  const hole = command.calls.flatMap((call) => call.args).map((arg) => arg.text.replace(/^--?[\w-]+=/, ""))
    .find((word) => SHORT_METAVARIABLE.test(word) && said.has(word));
  return hole && !command.shown ? skipped("placeholder", `the reader must fill in ${hole}`) : undefined;
};
