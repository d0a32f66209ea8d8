/** What a block's language label says of it. */
import type { Block } from "../docs/document.ts";
import { names } from "./programs.ts";
import type { Listing } from "./transcript.ts";

const SCRIPTS = names("sh bash shell zsh ksh shell-script shellscript posix cli command commandline terminal azurecli");
const SESSIONS = names("console shell-session shellsession sh-session bash-session session term scrut trycmd cram");
const UNLABELLED = names("text txt plain plaintext none default no-highlight nohighlight");

/** Shells that are not bash. Their lines are read only to be skipped by name. */
export const OTHER_SHELLS = names(
  "powershell pwsh ps ps1 posh cmd bat batch dos doscon ps1con fish nu nushell csh tcsh",
);

export function isPlainText(block: Block): boolean {
  return block.language === "" || block.language === "output" || UNLABELLED.has(block.language) ||
    SESSIONS.has(block.language);
}

export function labelOf(block: Block): Listing["label"] {
  if (SCRIPTS.has(block.language) || OTHER_SHELLS.has(block.language)) return "script";
  if (SESSIONS.has(block.language)) return "session";
  if (block.language !== "" && !UNLABELLED.has(block.language)) return "other";
  return block.directives.run ? "script" : "unlabelled";
}
