import { type Case, type Diagnosis, lineMatching, skipped, type Verdict } from "../case.ts";
import { plain } from "../output/plain.ts";

const WANTS_TERMINAL =
  /\bnot (?:a|an interactive|in a|attached to a|connected to a|running in a) (?:tty|terminal)|\b(?:requires?|needs?|must be run in) an? (?:interactive )?(?:tty|terminal)|\/dev\/tty\b|Inappropriate ioctl|\bENOTTY\b|Raw mode is not supported|setRawMode|Error opening terminal|TERM environment variable|no tty present|could not open a new TTY/i;
const WANTS_ANSWER =
  /^EOFError|EOF when reading a line|^Aborted[!.]?$|force closed the prompt|(?:\[[yY]\/[nN]\]|\([yY]\/[nN]\)):? ?(?:Abort\S*)?$/;
const YES_OR_NO = /\? ?[[(]y(?:es)?\/no?[\])]/i;
const WANTS_DISPLAY =
  /(?:cannot|can't|unable to|could not|failed to) (?:open|connect to) (?:the |an? |X )?display|\$?DISPLAY\b.*not set|no \$DISPLAY|X server/i;

/** It asked something, and got the end of its input for an answer. Whatever it did next verifies nothing. */
export function atPrompt({ line, evidence, hadTerminal }: Case): Verdict | undefined {
  if (
    hadTerminal || line.stdin !== undefined ||
    line.command.calls.some((call) => call.piped || call.redirects.length > 0)
  ) return undefined;
  const rows = [evidence.stdout, evidence.stderr].flatMap((text) => plain(text).split("\n"));
  const answered = (prompt: string, text: string) =>
    rows.some((row) => row.includes(prompt) && row.includes(text, row.indexOf(prompt)));
  const isLast = (prompt: string) =>
    [evidence.stdout, evidence.stderr].some((text) => plain(text).split("\n").at(-1)!.includes(prompt));
  const shown = line.answers?.find(({ prompt, text }) =>
    !answered(prompt, text) && (isLast(prompt) || evidence.code !== 0 && rows.some((row) => row.includes(prompt)))
  );
  if (shown) return { ...skipped("interactive", `it asks: ${shown.prompt}`), wants: { kind: "terminal" } };
  const asked = evidence.code === 0 && rows.slice(-60).find((row) => YES_OR_NO.test(row));
  return asked && !/help|-h\b/.test(line.run)
    ? skipped("interactive", `it asks, and the page shows no answer: ${asked.trim().slice(0, 80)}`)
    : undefined;
}

export const terminal: Diagnosis = ({ complaint, evidence, hadTerminal }) => {
  const said = lineMatching(complaint, WANTS_TERMINAL);
  if (said && !hadTerminal) {
    return { ...skipped("interactive", `it needs a terminal: ${said}`), wants: { kind: "terminal" } };
  }
  const asked = said ?? lineMatching(evidence.output, WANTS_ANSWER) ?? lineMatching(complaint, WANTS_DISPLAY) ??
    (hadTerminal ? lineMatching(evidence.output.trimEnd().split("\n").at(-1)!, /\bEOF\b|[?:>] *$/) : undefined);
  return asked ? skipped("interactive", `it needs a person: ${asked}`) : undefined;
};
