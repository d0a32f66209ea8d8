import { testRule } from "../../../tests/support/plan.ts";

testRule("shell-setup", {
  skips: [
    "echo 'alias t=tool' >> ~/.bashrc",
    "source ~/.zshrc",
    "tool completion fish > ~/.config/fish/completions/tool.fish",
    'eval "$(tool init zsh)"',
    "exec $SHELL",
    'eval "$(_TOOL_COMPLETE=zsh_source tool)"',
    "autoload -U compinit",
  ],
  runs: [
    'eval "$(tool init bash)"',
    "tool completion zsh",
    "alias t=tool",
    "export TOOL_HOME=~/.tool",
  ],
});
