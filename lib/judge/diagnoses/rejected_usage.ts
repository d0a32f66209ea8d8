import { callsProject } from "../../plan/project.ts";
import { looksLikeFile } from "../../shell/operands.ts";
import { type Diagnosis, failed, lineMatching } from "../case.ts";
import { because } from "../ledger.ts";

const FLAG_REJECTED =
  /\b(?:unknown|unrecogni[sz]ed|invalid|illegal|unexpected|unsupported|no such|bad) (?:shorthand |long |short )?(?:flag|option|argument|switch)s?\b|flag provided but not defined|wasn't expected|not a (?:valid|recognized) (?:option|flag)/i;
const COMMAND_REJECTED =
  /\b(?:unknown|unrecogni[sz]ed|invalid|no such|unsupported) (?:sub-?)?command\b|\bis not an? (?:\w+ )?(?:sub)?command\b|No help topic for|argument (?:command|COMMAND|subcommand|\{[^}]*\}): invalid choice|subcommand .* wasn't recognized/i;
const INCOMPLETE =
  /arguments? (?:are|is) required|required arguments? were not provided|required (?:flag|option)|missing (?:required )?(?:argument|option)\b/i;

/** The project's parser names a word of this line as one it does not know. No other keyword in the error excuses that. */
export const rejectedUsage: Diagnosis = ({ line: { command }, complaint, setting, ledger }) => {
  const words = command.calls.filter((call) => callsProject(call, setting.binaries)).flatMap((call) => call.args);
  const isNamedIn = (said: string | undefined, word: string) => said?.split(/[\s'"`‘’,:=[\]]+|\.$/).includes(word);
  const flagError = lineMatching(complaint, FLAG_REJECTED);
  const commandError = lineMatching(complaint, COMMAND_REJECTED);
  const flag = words.find(({ value }) => {
    const name = value.match(/^--?([A-Za-z][\w-]*)/)?.[1];
    return name &&
      [`--${name}`, `-${name}`, name, ...(value[1] === "-" ? [] : [`-${name[0]}`])].some((form) =>
        isNamedIn(flagError, form)
      );
  });
  const verb = words.find(({ value }) =>
    !looksLikeFile(value) && isNamedIn(commandError?.replace(/\(choose from.*| for ".*/, ""), value)
  );
  const lacks = lineMatching(complaint, INCOMPLETE);
  if ((flag || verb || lacks) && ledger.missedPlugIn) {
    return because(ledger.missedPlugIn, "it may need what is installed on");
  }
  if (flag) return failed("unknown-flag", `${flag.value.split("=")[0]} is rejected: ${flagError}`, { line: flag.line });
  if (verb) return failed("unknown-subcommand", `${verb.value} is rejected: ${commandError}`, { line: verb.line });

  const isBare = words.length === 0 || command.reads.some((name) => !ledger.made.has(`$${name}`));
  if (lacks && !isBare && !/key|token|password/i.test(lacks)) {
    return failed("exit-code", `the line is incomplete: ${lacks}`);
  }
};
