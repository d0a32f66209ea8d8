import { mentionedPaths, writtenPaths } from "../../shell/operands.ts";
import { leadIn } from "../prose.ts";
import type { Rule } from "./rule.ts";

const SHELL_FILE =
  /(?:^|\/)\.(?:bashrc|bash_\w+|zshrc|zshenv|zprofile|profile|zsh|zfunc|oh-my-zsh|inputrc)\b|\/fish\/|bash[-_]completion|site-functions|\/completions?\/|\$\{?(?:PROFILE|fpath|ZSH)/;
const ZSH_ONLY = /^(?:autoload|compinit|compdef|bashcompinit|zstyle|setopt|bindkey|zle|antigen|zinit|zplug|fisher)$/;
const OTHER_SHELL = /(?<![a-z])(?:zsh|fish|powershell|elvish|nushell|tcsh|xonsh)(?![a-z])/;

export const shellSetup: Rule = ({ command, block }) => {
  const skip = (detail: string) => ({ reason: "shell-setup", detail } as const);
  const file = /[~/$]/.test(command.text) &&
    [...writtenPaths(command), ...mentionedPaths(command)].find((path) => /^[~/$]/.test(path) && SHELL_FILE.test(path));
  if (file) return skip(`it changes or loads ${file}`);
  const programs = command.calls.map((call) => call.program);
  if (programs.some((program) => ZSH_ONLY.test(program)) || /^fpath\+?=/.test(command.text)) {
    return skip("it sets up zsh");
  }
  if (/^exec \S*(?:SHELL|sh)\b/.test(command.text.replaceAll('"', ""))) return skip("it restarts the shell");
  const loads = programs.some((program) => /^(?:eval|source|\.)$/.test(program));
  if (loads && OTHER_SHELL.test(command.text)) {
    return skip("it sets up another shell");
  }
  const startUpFile = leadIn(block).match(/\.(?:zshrc|zshenv)\b|config\.fish/)?.[0];
  if (startUpFile && !/bash/.test(leadIn(block))) return skip(`it belongs in ${startUpFile}`);
};
