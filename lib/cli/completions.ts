/** Shell completion scripts, made from the same descriptions as the parser and the help. */
import { quote } from "../shell/quote.ts";
import type { Command } from "./command.ts";
import type { Flag } from "./flags/flag.ts";
import { flagsOf } from "./parse.ts";

/** The first command is the default. */
type Script = (commands: readonly Command[]) => string;

const HELP_FLAGS: readonly Pick<Flag, "name" | "help" | "value" | "choices">[] = [
  { name: "help", help: "show this help" },
  { name: "version", help: "show the version" },
];

const offered = (command: Command) => [...flagsOf(command), ...HELP_FLAGS];
const summary = (help: string) => help.split("\n")[0];
const names = (commands: readonly Command[]) => commands.map(({ name }) => name);

const bash: Script = (commands) => {
  const valued = [...new Set(commands.flatMap(flagsOf))].filter(({ value }) => value);
  const valueCase = ({ name, value, choices }: Flag) => {
    const reply = choices ? `words=${quote(choices.join(" "))}` : value === "FILE" ? "files=1" : ":";
    return `    -${name} | --${name}) ${reply} ;;`;
  };
  const commandCase = (command: Command) => {
    const flags = quote(offered(command).map(({ name }) => `--${name}`).join(" "));
    const { name, operands, operandChoices } = command;
    const reply = operandChoices ? `words=${quote(operandChoices.join(" "))}` : operands ? "files=1" : ":";
    return `      ${name}) if [[ $current == -* ]]; then words=${flags}; else ${reply}; fi ;;`;
  };
  return `_kibble() {
  local current=\${COMP_WORDS[COMP_CWORD]} previous=\${COMP_WORDS[COMP_CWORD - 1]} command= words= files= word
  # bash makes = a word of its own.
  if [[ $current == = ]]; then current=; elif [[ $previous == = ]]; then previous=\${COMP_WORDS[COMP_CWORD - 2]}; fi
  for word in "\${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    case $word in ${names(commands).join(" | ")}) command=\${command:-$word} ;; esac
  done
  case $previous in
${valued.map(valueCase).join("\n")}
    *)
      case \${command:-${commands[0].name}} in
${commands.map(commandCase).join("\n")}
      esac
      [[ -n $command || $current == -* ]] || words=${quote(names(commands).join(" "))}
      ;;
  esac
  COMPREPLY=()
  while IFS= read -r word; do COMPREPLY+=("$word"); done < <(
    compgen -W "$words" -- "$current"
    [[ -z $files ]] || compgen -f -- "$current"
  )
  [[ \${COMPREPLY[0]-} != *= ]] || compopt -o nospace +o filenames 2>/dev/null
  return 0
}
complete -o filenames -F _kibble kibble
`;
};

const zsh: Script = (commands) => {
  const escaped = (text: string) => summary(text).replace(/[[\]:\\]/g, "\\$&");
  const specs = (command: Command) => {
    const flags = offered(command).map(({ name, help, value, choices }) => {
      const action = choices ? `(${choices.join(" ")})` : value === "FILE" ? "_files" : " ";
      return value ? `*--${name}=[${escaped(help)}]:${name}:${action}` : `--${name}[${escaped(help)}]`;
    });
    const { operands, operandChoices } = command;
    const operand = operandChoices ? [`1:name:(${operandChoices.join(" ")})`] : operands ? ["*:path:_files"] : [];
    return [...flags, ...operand].map(quote).join(" \\\n      ");
  };
  return `#compdef kibble
_kibble() {
  local command=${commands[0].name} result=1
  if (( CURRENT > 2 )) && [[ $words[2] == (${names(commands).join("|")}) ]]; then
    command=$words[2]
    shift words
    (( CURRENT-- ))
  elif (( CURRENT == 2 )) && [[ $PREFIX != -* ]]; then
    local -a listed=(${commands.map(({ name, help }) => quote(`${name}:${summary(help)}`)).join(" ")})
    _describe command listed && result=0
  fi
  case $command in
${commands.map((command) => `    ${command.name}) _arguments ${specs(command)} && result=0 ;;`).join("\n")}
  esac
  return result
}
if [[ $funcstack[1] == _kibble ]]; then _kibble "$@"; else compdef _kibble kibble; fi
`;
};

const fish: Script = (commands) => {
  const literal = (text: string) => `'${text.replace(/['\\]/g, "\\$&")}'`;
  const lines = commands.flatMap((command, index) => {
    const { name, help, operands, operandChoices } = command;
    const seen = index > 0
      ? `__fish_seen_subcommand_from ${name}`
      : `not __fish_seen_subcommand_from ${names(commands.slice(1)).join(" ")}`;
    const when = `-n ${literal(seen)}`;
    return [
      `-n __fish_use_subcommand -a ${name} -d ${literal(summary(help))}`,
      ...operandChoices || !operands ? [`${when} -f -a ${literal(operandChoices?.join(" ") ?? "")}`] : [],
      ...offered(command).map(({ name, help, value, choices }) => {
        const takes = choices ? ` -x -a ${literal(choices.join(" "))}` : value === "FILE" ? " -r" : value ? " -x" : "";
        return `${when} -l ${name}${takes} -d ${literal(help)}`;
      }),
    ];
  });
  return lines.map((line) => `complete -c kibble ${line}\n`).join("");
};

export const SCRIPTS = { bash, zsh, fish } as const;
