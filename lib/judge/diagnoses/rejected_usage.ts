import { isMadeUp, isStandIn } from "../../plan/placeholders.ts";
import { callsProject } from "../../plan/project.ts";
import { looksLikeFile } from "../../shell/operands.ts";
import { type Diagnosis, failed, lineMatching, skipped } from "../case.ts";
import { because } from "../ledger.ts";
import type { Command, Word } from "../../shell/command.ts";
import { rejectionOfCommand, rejectionOfFlag } from "../rejection.ts";

const SURPLUS = /\b(?:unrecogni[sz]ed|unexpected)(?: extra)? arguments?\b/i;
const INCOMPLETE =
  /arguments? (?:are|is) required|required arguments? were not provided|required (?:flag|option)|missing (?:required )?(?:argument|option)\b/i;

/** The project's parser names a word of this line as one it does not know. No other keyword in the error excuses that. */
export const rejectedUsage: Diagnosis = ({ line: { command }, complaint, setting, ledger }) => {
  const words = command.calls.filter((call) => callsProject(call, setting.binaries)).flatMap((call) => call.args);
  const isNamedIn = (said: string | undefined, word: string) => said?.split(/[\s'"`‘’,:=[\]]+|\.$/).includes(word);
  const flagError = ({ value }: Word) => {
    const name = value.match(/^--?[A-Za-z][\w-]*/)?.[0];
    const said = name && rejectionOfFlag(complaint, name);
    // A flag that is not supported may only be so on this machine.
    return said && !/supported/.test(said) ? said : undefined;
  };
  const commandError = ({ value }: Word) => {
    const said = /^\w/.test(value) && !looksLikeFile(value) ? rejectionOfCommand(complaint, value) : undefined;
    // The same words refuse a flag's value or one operand too many, and name a program that the tool could not start.
    return said && !SURPLUS.test(said) && !/\bargument -|not found|could not match/i.test(said) ? said : undefined;
  };
  const flag = words.find(flagError);
  const verb = words.find(commandError);
  const surplusError = lineMatching(complaint, SURPLUS)?.replace(/[()]/g, " ");
  const surplus = words.find(({ value }) => isNamedIn(surplusError?.split(SURPLUS)[1], value));
  const lacks = lineMatching(complaint, INCOMPLETE);
  if ((flag || verb || surplus || lacks) && ledger.missedPlugIn) {
    return because(ledger.missedPlugIn, "it may need what is installed on");
  }
  const named = flag ?? verb ?? surplus;
  const bare = named?.value.replace(/^-+/, "") ?? "";
  if (named && isStandIn(bare) && isMadeUp(bare)) {
    return skipped("placeholder", `${named.value} stands for one of the reader's`);
  }
  if (flag) {
    return failed("rejected", "unknown-flag", `${flag.value.split("=")[0]} is rejected: ${flagError(flag)}`, {
      line: flag.line,
    });
  }
  if (verb) {
    return failed("rejected", "unknown-subcommand", `${verb.value} is rejected: ${commandError(verb)}`, {
      line: verb.line,
    });
  }
  // A page may abridge a long value to a few words, and a guessed line may be a sentence.
  if (surplus && !command.guess && !command.reads.length && !/\.\.\.|…/.test(command.text)) {
    return failed("rejected", "exit-code", `${surplus.value} is one argument too many: ${surplusError}`, {
      line: surplus.line,
    });
  }

  const isBare = words.length === 0 || command.reads.some((name) => !ledger.made.has(`$${name}`));
  if (lacks && !isBare && !/key|token|password/i.test(lacks)) {
    return isShownWhole(command)
      ? failed("rejected", "exit-code", `the line is incomplete: ${lacks}`)
      : skipped("synopsis", `it only names a command: ${lacks}`);
  }
};

/** `tool add` alone may only introduce the subcommand, as a heading would. */
function isShownWhole({ calls, shown }: Command): boolean {
  return shown !== undefined || calls.length > 1 || calls[0].args.length > 1;
}
