/** Why a block holds nothing to run. */
export const EXCLUSIONS = {
  "output": "shown output",
  "synopsis": "a usage summary, not a command",
  "source": "code or configuration, not commands",
  "file": "the contents of a file, which is created",
  "comment": "only comments",
  "install": "part of an install",
} as const;

/** Why a line was not judged. */
export const SKIP_REASONS = {
  "placeholder": "the reader must fill something in",
  "other-platform": "for another system, shell or package manager",
  "interactive": "needs a person: a sign-in, an editor, a prompt or a display",
  "credentials": "needs a key, token or account",
  "network": "needs a network, or a host that did not answer",
  "long-running": "watches or serves until it is stopped",
  "destructive": "would end the session, wipe its files or uninstall the tool",
  "development": "a step for contributors, not for readers",
  "shell-setup": "changes the reader's own shell set-up",
  "reader-input": "needs a file that the reader brings",
  "missing-tool": "needs a program, library or service that the container lacks",
  "needs-git-history": "needs more of the git history than one commit",
  "directive": "a marker or .kibble.yml says to skip it",
  "depends-on-skipped": "needs a line that was skipped",
  "depends-on-failed": "needs a line that failed",
  "synopsis": "a usage summary, not a command",
  "alternative": "one of several alternatives, and another was taken",
  "fragment": "a snippet that was never meant to stand alone",
  "not-selected": "left out by a flag",
  "sandbox-limit":
    "ran into a limit of the sandbox: memory, disk, privileges, or a container command that kibble lacks",
  "unverified": "nothing settled it either way",
} as const;

/** What a finding is about. */
export const FAULT_REASONS = {
  "exit-code": "the line exited with an error",
  "hidden-failure": "a command failed, though the line as a whole exited 0",
  "error-output": "the tool printed an error and exited 0",
  "syntax": "a shell line, a snippet or a request's body does not parse",
  "typography": "a typographic quote or dash stands where a plain one must",
  "broken-continuation": "a line continuation is broken",
  "unknown-flag": "the tool does not have this flag",
  "unknown-subcommand": "the tool does not have this subcommand",
  "unknown-command": "the install does not provide this program",
  "not-executable": "the file lacks its executable bit",
  "missing-file": "no step creates this file or folder",
  "missing-setting": "no step sets this variable",
  "stale-output": "the shown output is not what the line prints",
  "server-died": "a server stopped",
  "wrong-port": "nothing listens on this port, and a documented server listens on another",
  "http-status": "the documented server answers with an error",
  "snippet-error": "a code snippet raised an error or did not compile",
  "unbound-name": "a snippet uses a name that nothing on its page defines or imports",
  "unfilled-string": "a snippet prints the name of a variable, where its value was meant",
  "unknown-reference": "the page names a target, file, member, extra or version that the repository does not have",
  "bad-settings": "a block of settings does not parse, or does not fit the project's schema",
  "cannot-start": "the installed program cannot start",
  "no-smoke": "installed, but nothing showed that it runs",
  "unknown-formula": "Homebrew has no such formula or cask",
  "untrusted-tap": "Homebrew does not trust the tap that this formula comes from",
  "undocumented-command": "help lists a command that no document mentions",
  "timeout": "too slow to judge",
  "no-longer-verified": "the baseline or --base has this line as verified, and it is now skipped",
  "bad-path": "a path cannot be checked",
  "no-documents": "there is no document to read",
  "bad-config": "a configuration file or option is not valid",
  "too-large": "past one of kibble's limits",
  "unreadable": "a file cannot be read",
  "runtime": "the engine or an image failed",
  "internal": "a fault in kibble",
} as const;

export type Exclusion = keyof typeof EXCLUSIONS;
export type SkipReason = keyof typeof SKIP_REASONS;
export type FaultReason = keyof typeof FAULT_REASONS;
export type Reason = SkipReason | FaultReason;

export interface Skip {
  readonly reason: SkipReason;
  /** For people. */
  readonly detail: string;
}
