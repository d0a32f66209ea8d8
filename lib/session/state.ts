import type { Folders } from "../../runtimes/runtime.ts";
import { quote } from "../shell/quote.ts";
import { REMOVE_HOOKS } from "./hooks.ts";
import type { SessionOptions } from "./session.ts";
import { bash, word } from "./protocol/wire.ts";

/** A shell's state as bash lists it. It stays in this process's memory until a snapshot is taken. */
export interface State {
  readonly cwd: string;
  /** From `declare -p`. */
  readonly variables: string;
  /** Functions, aliases and the umask. */
  readonly definitions: string;
}

type Secrets = SessionOptions["secrets"];

/** Variables that belong to one bash process or one sandbox. */
const UNSAVED = "BASH|BASHOPTS|BASHPID|BASH_[A-DF-Z]*|BASH_EXECUTION_STRING|COLUMNS|COMP_WORDBREAKS|DIRSTACK|EPOCH*|" +
  "EUID|FUNCNAME|GROUPS|HISTCMD|HOSTNAME|LINENO|LINES|PIPESTATUS|PPID|PWD|RANDOM|SECONDS|SHELLOPTS|SHLVL|SRANDOM|" +
  "UID|_|__kibble_*";
const UNSAVED_NAME = new RegExp(`^(?:${UNSAVED.replaceAll("*", ".*")})$`);
const DECLARATION = /^declare -\S+ (\w+)(?:[^"$\n]+|"[^"\\]*(?:\\.[^"\\]*)*"|\$'[^'\\]*(?:\\.[^'\\]*)*'|\$)*/gms;
const SAVED_OPTIONS = ["allexport", "noclobber", "noglob", "nounset", "pipefail"];
/** A shorter value, such as `1` or `true`, turns up in other variables by chance. */
const SHORTEST_TRACEABLE_SECRET = 6;

export function stateFile(folders: Folders): string {
  return `${folders.scratch}/shell-state`;
}

/** The script that a sandbox's first shell runs: it resumes a snapshot's state, or else starts afresh. */
export function resumeScript(folders: Folders, secrets: Secrets): string {
  const file = quote(stateFile(folders));
  return `export HOME=${quote(folders.home)}; cd ${quote(folders.work)}
${exportSecrets(secrets)}
if [[ -f ${file} ]]; then . ${file}; fi`;
}

/** A script that puts a new shell in this state. */
export function restoreScript(state: State): string {
  return script(state, () => true);
}

/** As `restoreScript`, but fit for the disk: it names the secrets, and expects them to be exported already. */
export function savedScript(state: State, secrets: Secrets): string {
  return Object.entries(secrets)
    .filter(([, value]) => value.length >= SHORTEST_TRACEABLE_SECRET)
    .sort(([, a], [, b]) => b.length - a.length)
    .flatMap(([name, value]) => spellings(value).map((spelling) => ({ name, spelling })))
    .reduce(
      (text, { name, spelling }) => text.replaceAll(spelling, () => `\${${name}}`),
      script(state, (name) => !Object.hasOwn(secrets, name)),
    );
}

/** How bash may write a value: bare, or inside "", '' or $''. */
function spellings(value: string): string[] {
  const ansi = value.replace(/['\\]/g, "\\$&").replaceAll("\n", "\\n").replaceAll("\r", "\\r").replaceAll("\t", "\\t");
  const octal = ansi.replace(/[^\0-\x7f]+/g, (letters) => word(letters).slice(2, -1));
  return [value.replace(/["$\\`]/g, "\\$&"), value.replaceAll("'", `'\\''`), ansi, octal, value];
}

function exportSecrets(secrets: Secrets): string {
  const assignments = Object.entries(secrets).map(([name, value]) => word(`${name}=${value}`));
  const names = word(` ${Object.keys(secrets).join(" ")} `);
  return [`__kibble_secrets=${names}`, ...assignments.map((assignment) => `export ${assignment}`)].join("\n");
}

function script({ cwd, variables, definitions }: State, wanted: (name: string) => boolean): string {
  const declarations = new Map([...variables.matchAll(DECLARATION)].map(([text, name]) => [name, text]));
  const options = (name: string) => declarations.get(name)?.split('"')[1]?.split(":") ?? [];
  const kept = [...declarations].filter(([name]) => !UNSAVED_NAME.test(name) && wanted(name));
  return bash`builtin cd -- ${word(cwd)}
for __kibble_name in $(builtin compgen -e); do
  case $__kibble_name in ${UNSAVED}) continue ;; esac
  [[ \${__kibble_secrets-} == *" $__kibble_name "* ]] || builtin unset "$__kibble_name"
done
${kept.map(([, text]) => text).join("\n")}
builtin shopt -s ${options("BASHOPTS").join(" ")} expand_aliases
${definitions}
${REMOVE_HOOKS}
${
    options("SHELLOPTS").filter((name) => SAVED_OPTIONS.includes(name)).map((name) => `builtin set -o ${name}`).join(
      "\n",
    )
  }
`;
}
