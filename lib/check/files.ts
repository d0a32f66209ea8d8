import type { ShownFile } from "../plan/plan.ts";
import type { Repository } from "../repo/repository.ts";
import type { Session } from "../session/session.ts";
import { tidyPath } from "../shell/operands.ts";
import { quote } from "../shell/quote.ts";
import { merged, patched } from "../plan/merge_file.ts";
import type { StandIn } from "../plan/stand_ins.ts";

/**
 * Writes a file that the document shows, never over one of the repository's. Gives the file with what was assumed
 * in writing it, or nothing if it is not now as the document means it to be.
 */
export async function createShown(
  session: Session,
  file: ShownFile,
  repository: Repository,
  tree: string,
): Promise<ShownFile | undefined> {
  const path = pathWord(tidyPath(file.path));
  const known = await session.ask(
    `realpath -m --relative-to=${quote(tree)} -- ${path}; [ ! -e ${path} ] || head -c 262144 -- ${path}`,
  );
  const [relative, existing = ""] = known.stdout.split(/\n(.*)/s);
  if (existing.trim() === file.contents.trim()) return file;
  const edit = repository.files.has(relative) ? undefined : edited(existing, file);
  if (!edit || !await writeFile(session, tidyPath(file.path), edit.contents)) return undefined;
  // The reader of a script that is run as ./name makes it executable without being told.
  if (file.replaces && file.contents.startsWith("#!")) await session.ask(`chmod +x ${path}`);
  return edit;
}

function edited(existing: string, file: ShownFile): ShownFile | undefined {
  const { part, contents, isCode, path, line } = file;
  const to = (contents: string | undefined, assumption = file.assumption) =>
    contents === undefined ? undefined : { ...file, contents, assumption };
  if (part === "patch") return to(patched(existing, contents));
  if (existing.trim() === "") return part === "excerpt" ? undefined : file;
  if (part === "append") return to(`${existing.trimEnd()}\n${contents}`);
  // Under one caption, a tutorial shows a file's imports once, and then only its further pieces.
  const IMPORTS = /^(?:import|from|use|package|#include)\b|\brequire\b/m;
  const isPiece = isCode && !file.replaces && IMPORTS.test(existing) && !IMPORTS.test(contents);
  if (part === "whole" && !isPiece) return file;
  return isCode
    ? to(merged(existing, contents), `the code on line ${line} goes into ${path} where kibble put it`)
    : undefined;
}

/** A path as one shell word, with only its `~` expanded. */
export function pathWord(path: string): string {
  return path === "~" || path.startsWith("~/") ? `"$HOME"${quote(path.slice(1))}` : quote(path);
}

export async function writeFile(session: Session, path: string, contents: string): Promise<boolean> {
  const word = pathWord(path);
  const script = `mkdir -p -- "$(dirname -- ${word})" && printf %s ${quote(contents)} > ${word}`;
  return (await session.ask(script)).code === 0;
}

export async function createStandIn(session: Session, standIn: StandIn): Promise<void> {
  const path = pathWord(standIn.path);
  if (standIn.kind === "repository") {
    await session.ask(
      `cd ${path} && ! git rev-parse && git init -q && { git add -A --ignore-errors; git commit -qm 'Add the files'; }`,
    );
    return;
  }
  const make = standIn.kind === "folder"
    ? `mkdir ${path} && echo alpha > ${path}/sample.txt && git init -q ${path}`
    : `printf %s ${quote(standIn.contents)} | ${standIn.kind === "base64" ? "base64 -d" : "cat"} > ${path}`;
  await session.ask(`[ -e ${path} ] || { mkdir -p -- "$(dirname -- ${path})" && ${make}; }`);
}
