import type { ShownFile } from "../plan/plan.ts";
import type { Repository } from "../repo/repository.ts";
import type { Session } from "../session/session.ts";
import { tidyPath } from "../shell/operands.ts";
import { quote } from "../shell/quote.ts";

/** Writes a file that the document shows, never over one of the repository's. Says whether the file is now as shown. */
export async function createShown(
  session: Session,
  file: ShownFile,
  repository: Repository,
  tree: string,
): Promise<boolean> {
  const path = pathWord(tidyPath(file.path));
  const known = await session.ask(
    `realpath -m --relative-to=${quote(tree)} -- ${path}; [ ! -e ${path} ] || head -c 65536 -- ${path}`,
  );
  const [relative, existing] = known.stdout.split(/\n(.*)/s);
  if (existing?.trim() === file.contents.trim()) return true;
  const isFree = !repository.files.has(relative) && (file.part === "whole" || file.part === "addition" && !existing);
  return isFree && await writeFile(session, tidyPath(file.path), file.contents);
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
