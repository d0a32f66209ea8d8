/** The bash that runs inside the reader's shell. It must survive any option, alias, function or PATH set there. */
import { PIPES } from "./supervisor.ts";
import { bash, word } from "./protocol/wire.ts";
import KEEPERS from "./guest/keepers.sh" with { type: "text" };
import OBSERVERS from "./guest/observers.sh" with { type: "text" };
import TYPIST from "./guest/type.sh" with { type: "text" };
import type { RunOptions } from "./session.ts";

export const HOOKS = `${OBSERVERS}\n${KEEPERS}\nbuiltin unset HISTFILE MAILCHECK`;

/** Takes the hooks out of a shell that was restored from a listing. */
export const REMOVE_HOOKS = `builtin unset -f ${HOOKS.match(/^\w+(?=\(\))/gm)!.join(" ")}`;

function pipe(name: keyof typeof PIPES): string {
  return `/proc/"$__kibble_supervisor"/fd/${PIPES[name]}`;
}

/** Passing `$_` last to each hook leaves it as the line had it. */
function observed(line: string, lastCode: number): string {
  return bash`\builtin trap '{ \__kibble_step "$BASH_COMMAND" "\${PIPESTATUS[@]}" "$_"; } 2>/dev/null' DEBUG
\builtin trap '{ \__kibble_failed "$?" "\${#BASH_SOURCE[@]}" "$BASH_COMMAND" "$_"; } 2>/dev/null' ERR
{ \__kibble_begin ${lastCode} "\${__kibble_argument-}" && \builtin : "$_"; } 2>/dev/null
${line}

{ \__kibble_end "$?" "$_"; } 2>/dev/null`;
}

/** Reports the last status and lists the state. An interrupt drops the rest of its input line, so this has its own. */
export function doneCommand(id: number, listsState = true): string {
  return bash`
__kibble_code=$?; \unset -f builtin; \builtin trap - DEBUG ERR; \__kibble_done ${id} "$__kibble_code" ${
    listsState ? "list" : "skip"
  }`;
}

function redirected(id: number, command: string, hasStdin: boolean): string {
  const streams = `199>&1 <${hasStdin ? pipe("stdin") : "/dev/null"} >|${pipe("stdout")} 2>|${pipe("stderr")}`;
  return bash`\builtin export __kibble_line=${id}; __kibble_status=; ${command} ${streams}`;
}

interface Circumstances {
  readonly lastCode: number;
  readonly hasStdin: boolean;
  readonly listsState: boolean;
}

export function lineCommand(id: number, line: string, { lastCode, hasStdin, listsState }: Circumstances): string {
  const command = redirected(id, bash`\builtin eval -- ${word(observed(line, lastCode))}`, hasStdin);
  return `${command}\n${doneCommand(id, listsState)}`;
}

/** Runs kibble's own script in a subshell with ordinary options. */
export function scriptCommand(id: number, script: string): string {
  const plain = bash`\builtin set +ufCa +o pipefail; \builtin shopt -u expand_aliases failglob`;
  const command = redirected(id, bash`(${plain}; IFS=$' \t\n'; \builtin eval -- ${word(script)})`, false);
  return bash`${command}

\builtin printf '\0done %s %s\n' ${id} "$?"`;
}

/** The line that runs `childScript`, which the supervisor holds ready, under a pseudo-terminal. */
export const TERMINAL_LINE = bash`SHELL=$BASH \command script -qec 'eval "$(<${
  pipe("script")
})"' /dev/null && \builtin :`;

/** The same, typing answers at the program's prompts. */
export function typingLine(answers: NonNullable<RunOptions["answers"]>): string {
  const pairs = answers.flatMap(({ prompt, text }) => [word(prompt), word(text)]).join(" ");
  return bash`\command "$BASH" -c ${word(TYPIST)} bash 'eval "$(<${pipe("script")})"' ${pairs} && \builtin :`;
}

/** The same, with the script's bash started by some command, such as a tracer. */
export function lineUnder(command: readonly string[]): string {
  return bash`\command ${command.map(word).join(" ")} "$BASH" -c 'eval "$(<${pipe("script")})"' && \builtin :`;
}

/** Runs a line in a new bash that is put in the shell's state. */
export function childScript(restore: string, line: string, lastCode: number, hasTerminal: boolean): string {
  return bash`${hasTerminal ? "command -p stty columns 120 rows 40" : ""}
{ ${restore}
} 2>/dev/null
${hasTerminal ? "builtin export TERM=xterm-256color" : ""}
${OBSERVERS}
builtin eval -- ${word(observed(line, lastCode))}
builtin exit "\${__kibble_status:-$?}"`;
}

/** Lists a finished child's status, after bash's complaint if it no longer knows it. */
export function statusCommand(id: number, pid: number): string {
  return bash`\builtin printf '\0listing ${id} \n'; LC_ALL=C \builtin wait ${pid} 2>&1; \builtin printf '\0done ${id} %s\n' "$?"`;
}
