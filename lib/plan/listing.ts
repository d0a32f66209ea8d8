import type { Block } from "../docs/document.ts";
import type { Command } from "../shell/command.ts";
import { isWellKnown, names } from "../shell/programs.ts";
import { type Listing, readCommands } from "../shell/transcript.ts";
import type { Project } from "./project.ts";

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

function labelOf(block: Block): Listing["label"] {
  if (SCRIPTS.has(block.language) || OTHER_SHELLS.has(block.language)) return "script";
  if (SESSIONS.has(block.language)) return "session";
  if (block.language !== "" && !UNLABELLED.has(block.language)) return "other";
  return block.directives.run ? "script" : "unlabelled";
}

/** The commands of each block. A program that one block shows plainly is recognised in the document's other blocks. */
export function commandsByBlock(blocks: readonly Block[], project: Project): Command[][] {
  const seen = new Set<string>();
  const isProgram = (name: string) => isWellKnown(name) || project.binaries.has(name) || seen.has(name);
  const read = (block: Block) => {
    if (block.directives.output || block.directives.file) return [];
    const commands = readCommands({ line: block.line, lines: block.lines, label: labelOf(block) }, isProgram);
    // With no label and no prompt, only a known program makes unparsable text a broken command.
    const [first] = commands;
    const doubtful = labelOf(block) !== "script" && first && !first.prompted && first.syntaxError;
    return doubtful && !isProgram(first.calls[0]?.program) ? [] : commands;
  };
  const firstPass = blocks.map(read);
  for (const { calls: [call] } of firstPass.flat()) {
    if (call?.args.length && /^[a-z][\w-]+$/.test(call.program)) seen.add(call.program);
  }
  return firstPass.map((commands, index) =>
    (commands.length === 0 || commands.some(({ prompted, shown }) => shown && !prompted)) &&
      labelOf(blocks[index]) !== "other"
      ? read(blocks[index])
      : commands
  );
}
