import type { StepRule } from "../repo/config.ts";
import type { Command } from "../shell/command.ts";
import { operands, programOf } from "../shell/operands.ts";
import { parseCommand } from "../shell/parse.ts";
import type { PlannedLine } from "./plan.ts";
import type { Skip } from "./reasons.ts";
import { firstSkip } from "./rules/mod.ts";
import type { Rule, Situation } from "./rules/rule.ts";

export type LinePlanner = (situation: Situation, rules?: readonly Rule[]) => PlannedLine;

/** How cram, trycmd and their like note an exit code among the output. */
const EXIT_NOTE = /^\s*(?:\[([1-9]\d{0,2})\]|\? (\d+|failed|success|skipped|interrupted))\s*$/;

/** Plans lines of one document: markers and the config first, then the rules. `used` collects the config's rules that matched. */
export function linePlanner(path: string, steps: readonly StepRule[], used: Set<StepRule>): LinePlanner {
  return (situation, rules) => {
    const { directives } = situation.block;
    const matched = steps.filter((step) => matches(step, situation.command, path));
    matched.forEach((step) => used.add(step));
    const setting = <Key extends keyof StepRule>(key: Key) =>
      matched.findLast((step) => step[key] !== undefined)?.[key];
    const { command, note } = withoutExitNote(situation.command, situation.block.language);
    const background = setting("background") ?? directives.background ?? (setting("readyLog") ? true : undefined);
    const forced = setting("run") || directives.run || background || setting("stdin") !== undefined;
    const marker = directives.skip ??
      (note === "skipped" ? "? skipped" : command.comment.match(/byexample: *\+skip/)?.[0]);
    const told = setting("skip") || !setting("run") && marker && `marked ${marker}`;
    const skip: Skip | undefined = told
      ? { reason: "directive", detail: told }
      : forced
      ? undefined
      : firstSkip(situation, rules);
    return {
      command,
      run: command.text,
      skip,
      forced: forced || undefined,
      nonzeroOk: setting("nonzeroOk") ?? directives.nonzeroOk ?? (note && !/^(?:0|success)$/.test(note) || undefined),
      exactOutput: setting("exactOutput") ?? directives.exactOutput,
      background,
      readyLog: setting("readyLog"),
      timeoutSeconds: setting("timeout") ?? directives.timeoutSeconds,
      stdin: setting("stdin"),
    };
  };
}

export function substitute(command: Command, substitutions: Readonly<Record<string, string>>): Command {
  const text = Object.entries(substitutions).reduce((text, [from, to]) => text.split(from).join(to), command.text);
  if (text === command.text) return command;
  const { endLine, prompted, comment, shown } = command;
  return { ...parseCommand(text, command.line), endLine, prompted, comment, shown };
}

function matches(step: StepRule, command: Command, path: string): boolean {
  const flat = (text: string) => text.replace(/\\\n|\s+/g, " ").replace(/ +/g, " ");
  const callMatches = command.calls.some((call) =>
    (!step.binary || programOf(call) === step.binary) &&
    (!step.subcommand || `${operands(call).join(" ")} `.startsWith(`${step.subcommand} `))
  );
  return (!step.doc || path === step.doc || path.startsWith(step.doc.replace(/\/?$/, "/"))) &&
    (!step.match || flat(command.text).includes(flat(step.match))) &&
    (!step.binary && !step.subcommand || callMatches);
}

function withoutExitNote(command: Command, language: string): { command: Command; note?: string } {
  const { shown } = command;
  if (!shown || !command.prompted) return { command };
  const leading = shown.lines[0].match(EXIT_NOTE)?.[2];
  if (leading) {
    return { command: { ...command, shown: { line: shown.line + 1, lines: shown.lines.slice(1) } }, note: leading };
  }
  // Elsewhere a lone `[1]` is as likely to be JSON.
  const trailing = shown.lines.length > 1 || /^(?:scrut|cram)$/.test(language)
    ? shown.lines.at(-1)!.match(EXIT_NOTE)?.[1]
    : undefined;
  if (!trailing) return { command };
  return { command: { ...command, shown: { ...shown, lines: shown.lines.slice(0, -1) } }, note: trailing };
}
