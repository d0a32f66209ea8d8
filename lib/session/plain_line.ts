/** What can be known of the usual line, a pipeline of simple words, without asking bash. False says nothing. */
import { names } from "../shell/programs.ts";
import type { State } from "./state.ts";

const KEYWORD = /^(?:case|coproc|do|done|elif|else|esac|fi|for|function|if|in|select|then|time|until|while)\b/;
const QUOTED = /'[^'\0]*'|"(?:[^"\\`$\0]|\$\w)*"/g;
const PLAIN_WORDS = /^(?:[\w ./=:@%+,~*-]|\$\w)+$/;
const REDIRECTION = /(?<=\S) >>? (?=[\w./~])/g;
/** Stands for quoted text, and is no program's name. */
const TEXT = "%";

/** All of bash's builtins but `echo`. */
const BUILTINS = names(`
  . alias bg bind break builtin caller cd command compgen complete compopt continue declare dirs disown enable eval exec
  exit export false fc fg getopts hash help history jobs kill let local logout mapfile popd printf pushd pwd read
  readarray readonly return set shift shopt source suspend test times trap true type typeset ulimit umask unalias unset wait
`);

function commandsOf(line: string): string[] | undefined {
  if (line.length > 2000 || /\$['"]/.test(line)) return undefined;
  const commands = line.replace(QUOTED, TEXT).split(/ (?:\||&&) /).map((text) =>
    text.replace(REDIRECTION, " ").replace(/^ +/, "")
  );
  return commands.every((command) => !KEYWORD.test(command) && PLAIN_WORDS.test(command)) ? commands : undefined;
}

/** Saves starting `bash -n`. */
export function surelyParses(line: string): boolean {
  return commandsOf(line) !== undefined;
}

/** It only starts other programs, which saves listing the shell's state after it. */
export function leavesShellAlone(line: string, { variables, definitions }: State): boolean {
  const isProgram = (name: string) =>
    /^[\w./-]+$/.test(name) && !BUILTINS.has(name) && !definitions.includes(`${name} ()`) &&
    !definitions.includes(` ${name}=`);
  return !/ PROMPT_COMMAND=| BASHOPTS=.*autocd/.test(variables) &&
    (commandsOf(line)?.every((command) => isProgram(command.split(" ", 1)[0])) ?? false);
}
