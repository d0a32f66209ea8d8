import { type Diagnosis, lineMatching, skipped } from "../case.ts";

const WANTS_TERMINAL =
  /\bnot (?:a|an interactive|in a|attached to a|connected to a|running in a) (?:tty|terminal)|\b(?:requires?|needs?|must be run in) an? (?:interactive )?(?:tty|terminal)|\/dev\/tty\b|Inappropriate ioctl|\bENOTTY\b|Raw mode is not supported|setRawMode|Error opening terminal|TERM environment variable|no tty present|could not open a new TTY/i;
const WANTS_ANSWER =
  /^EOFError|EOF when reading a line|^Aborted[!.]?$|force closed the prompt|(?:\[[yY]\/[nN]\]|\([yY]\/[nN]\)):? ?(?:Abort\S*)?$/;
const WANTS_DISPLAY =
  /(?:cannot|can't|unable to|could not|failed to) (?:open|connect to) (?:the |an? |X )?display|\$?DISPLAY\b.*not set|no \$DISPLAY|X server/i;

export const terminal: Diagnosis = ({ complaint, evidence, hadTerminal }) => {
  const said = lineMatching(complaint, WANTS_TERMINAL);
  if (said && !hadTerminal) {
    return { ...skipped("interactive", `it needs a terminal: ${said}`), wants: { kind: "terminal" } };
  }
  const asked = said ?? lineMatching(evidence.output, WANTS_ANSWER) ?? lineMatching(complaint, WANTS_DISPLAY) ??
    (hadTerminal ? lineMatching(evidence.output.trimEnd().split("\n").at(-1)!, /\bEOF\b|[?:>] *$/) : undefined);
  return asked ? skipped("interactive", `it needs a person: ${asked}`) : undefined;
};
