import { type Diagnosis, skipped } from "../case.ts";

/** Too short to be skipped unseen, since `-a N` may mean "no"; but the tool has now refused it. */
const METAVARIABLE = /^(?:[A-Z]|NUM|INT|COUNT|SECS|SECONDS|WIDTH|HEIGHT|LEVEL|MODE|DATE|LANG|COLOU?R)$/;

export const unfilled: Diagnosis = ({ line: { command }, complaint }) => {
  const said = new Set(complaint.split(/\W+/));
  const hole = command.calls.flatMap((call) => call.args).map((arg) => arg.text.replace(/^--?[\w-]+=/, ""))
    .find((word) => METAVARIABLE.test(word) && said.has(word));
  return hole && !command.shown ? skipped("placeholder", `the reader must fill in ${hole}`) : undefined;
};
