import { posix } from "node:path";
import { launched } from "../ecosystems/roles.ts";
import type { StepRule } from "../repo/config/config.ts";
import type { Command } from "../shell/command.ts";
import { hasArgument, operands, tidyPath } from "../shell/operands.ts";
import { parseCommand } from "../shell/parse.ts";
import { SHELLS } from "../shell/programs.ts";
import { isToolchainProgram } from "../shell/well_known.ts";
import { linesTypedInto } from "./inner_prompt.ts";
import { fetchOf, stageOf } from "./installs/mod.ts";
import type { ShellLine } from "./plan.ts";
import { callsProject } from "./project.ts";
import type { Skip } from "./reasons.ts";
import { firstSkip } from "./rules/mod.ts";
import type { Rule, Situation } from "./rules/rule.ts";
import { runsTreeInContainer } from "./services.ts";
import { answersShown, withoutExitNote, withoutTypedInput } from "./transcript_notes.ts";

/** What still runs after this long is waiting for something that the transcript does not show. */
const INNER_PROMPT_SECONDS = 30;

export type LinePlanner = (situation: Situation, rules?: readonly Rule[]) => ShellLine;

/** Plans lines of one document: markers and the config first, then the rules. `used` collects the config's rules that matched. */
export function linePlanner(path: string, steps: readonly StepRule[], used: Set<StepRule>): LinePlanner {
  return (situation, rules) => {
    const { directives } = situation.block;
    const matched = steps.filter((step) => matches(step, situation.command, path));
    matched.forEach((step) => used.add(step));
    const setting = <Key extends keyof StepRule>(key: Key) =>
      matched.findLast((step) => step[key] !== undefined)?.[key];
    const noted = withoutExitNote(
      substitute(situation.command, setting("substitutions") ?? {}),
      situation.block.language,
    );
    const { note } = noted;
    const { command, typed } = withoutTypedInput(noted.command);
    const background = setting("background") ?? directives.background ?? (setting("readyLog") ? true : undefined);
    const forced = setting("run") || directives.run || background || setting("stdin") !== undefined ||
      setting("answers") !== undefined || setting("terminal");
    const marker = directives.skip ??
      (note === "skipped" ? "? skipped" : command.comment.match(/byexample: *\+skip/)?.[0]);
    const told = setting("skip") || !setting("run") && marker && `marked ${marker}`;
    const skip: Skip | undefined = told
      ? { reason: "directive", detail: told }
      : forced
      ? undefined
      : firstSkip({ ...situation, command }, rules);
    const typedLines = setting("answers") || typed !== undefined ? [] : linesTypedInto(command);
    const conversation = typedLines.length > 0 && !skip && {
      // A REPL then neither redraws its line nor indents it.
      run: `export TERM=dumb; ${command.text}`,
      terminal: true,
      answers: typedLines.map((text) => ({ prompt: "", text })),
      hasInnerPrompt: true,
      timeoutSeconds: setting("timeout") ?? directives.timeoutSeconds ?? INNER_PROMPT_SECONDS,
    };
    return {
      command,
      run: command.text,
      skip,
      usesProject: usesProject(situation) || undefined,
      forced: forced || undefined,
      nonzeroOk: setting("nonzeroOk") ?? directives.nonzeroOk ?? (note && !/^(?:0|success)$/.test(note) || undefined),
      exactOutput: setting("exactOutput") ?? directives.exactOutput,
      background,
      readyLog: setting("readyLog"),
      timeoutSeconds: setting("timeout") ?? directives.timeoutSeconds,
      stdin: setting("stdin") ?? typed,
      terminal: setting("terminal") ?? (setting("answers") && true),
      answers: setting("answers")?.map((text) => ({ prompt: "", text })) ?? answersShown(command),
      httpStatus: setting("status"),
      ...conversation,
    };
  };
}

function usesProject({ command, project }: Situation): boolean {
  const { files } = project.repository;
  return fetchOf(command, project)?.own ||
    /^(?:build|install)$/.test(stageOf(command) ?? "") && !/^export /.test(command.text) ||
    command.calls.some((call) =>
      callsProject(call, project.binaries) || runsTreeInContainer(call) || files.has(tidyPath(call.program)) ||
      // The page may have entered the script's folder.
      /^\.\/[\w-]+\.\w+$/.test(call.program) && files.values().some((path) => path.endsWith(call.program.slice(1))) ||
      isToolchainProgram(call.program) && stageOf(command) !== "prepare" &&
        !hasArgument(call, /^(?:--version|-[vce]|version)$/) ||
      SHELLS.has(call.program) && files.has(tidyPath(operands(call)[0] ?? ""))
    );
}

/** Whether a rule of the config says to run this line, which then is a command whatever it looks like. */
export function isToldToRun(text: string, path: string, steps: readonly StepRule[]): boolean {
  return steps.some((step) =>
    step.run && (step.match || step.binary || step.subcommand) && matches(step, parseCommand(text, 1), path)
  );
}

export function substituted(text: string, substitutions: Readonly<Record<string, string>>): string {
  return Object.entries(substitutions).reduce((text, [from, to]) => text.split(from).join(to), text);
}

export function substitute(command: Command, substitutions: Readonly<Record<string, string>>): Command {
  const text = substituted(command.text, substitutions);
  if (text === command.text) return command;
  const { endLine, prompted, comment, shown, guess } = command;
  return { ...parseCommand(text, command.line), endLine, prompted, comment, shown, guess };
}

function matches(step: StepRule, command: Command, path: string): boolean {
  const flat = (text: string) => text.replace(/\\\n|\s+/g, " ").replace(/ +/g, " ");
  const callMatches = command.calls.flatMap((call) => [call, launched(call)]).some((call) =>
    (!step.binary || posix.basename(call.program) === step.binary) &&
    (!step.subcommand || `${operands(call).join(" ")} `.startsWith(`${step.subcommand} `))
  );
  return (!step.doc || path === step.doc || path.startsWith(step.doc.replace(/\/?$/, "/"))) &&
    (!step.match || flat(command.text).includes(flat(step.match))) &&
    (!step.binary && !step.subcommand || callMatches);
}
