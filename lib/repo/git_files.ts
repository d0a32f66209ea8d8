import { entryAt, reading } from "./disk.ts";
import { git, gitSettings, isWorkTree, recordsOf } from "./git.ts";
import { folderOf, foldersOf, isOffLimits, nameOf } from "./paths.ts";
import type { IndexMode } from "./repository.ts";

export interface Listing {
  readonly files: readonly string[];
  readonly indexModes: ReadonlyMap<string, IndexMode>;
  readonly checkedOutAsCrlf?: ReadonlySet<string>;
  /** Those that are checked out, at any depth. */
  readonly submodules: readonly string[];
}

const [EXECUTABLE, LINK, SUBMODULE] = ["100755", "120000", "160000"];

/** Tracked and unignored new files that exist, with those of submodules. Undefined where git cannot be asked. */
export async function listGitFiles(root: string): Promise<Listing | undefined> {
  const [listed, settings] = await Promise.all([
    git(root, ["ls-files", "-z", "-t", "--stage", "--others", "--exclude-standard"]),
    gitSettings(root, "^core\\.(filemode|symlinks|autocrlf|eol)$", "bool-or-str"),
  ]);
  // The second is a copy of a linked work tree or submodule, whose `.git` file points at nothing.
  if (!listed || (!listed.ok && listed.stderr.includes("not a git repository"))) return undefined;
  const { staged = [], others = [] } = Object.groupBy(
    recordsOf(root, listed),
    (record) => record.startsWith("? ") ? "others" : "staged",
  );
  const modes = new Map(staged.map((record) => [record.slice(record.indexOf("\t") + 1), record.slice(2, 8)]));
  // A new folder with a `.git` of its own is listed with a slash. It is another repository.
  const added = others.map((record) => record.slice(2)).filter((path) => !path.endsWith("/"));
  const found = findOnDisk(root, [...modes.keys(), ...added].filter((path) => !isOffLimits(path)));

  const files = [...found].filter(([, kind]) => kind === "file").map(([path]) => path);
  const indexModes = modesLostOnDisk(modes, new Map(settings));
  const checkedOutAsCrlf = await convertedToCrlf(root, new Map(settings));
  const submodules: string[] = [];
  for (const [path, kind] of found) {
    if (kind !== "folder" || modes.get(path) !== SUBMODULE || !isWorkTree(`${root}/${path}`)) continue;
    const inner = await listGitFiles(`${root}/${path}`);
    if (!inner) continue;
    submodules.push(path, ...inner.submodules.map((below) => `${path}/${below}`));
    for (const file of inner.files) files.push(`${path}/${file}`);
    for (const file of inner.checkedOutAsCrlf ?? []) checkedOutAsCrlf.add(`${path}/${file}`);
    for (const [file, mode] of inner.indexModes) indexModes.set(`${path}/${file}`, mode);
  }
  return { files, indexModes, checkedOutAsCrlf, submodules };
}

/** A file whose attributes ask for CRLF has it on every system, so it is not among these. */
async function convertedToCrlf(root: string, settings: ReadonlyMap<string, string>): Promise<Set<string>> {
  const converts = settings.get("core.autocrlf") === "true" || settings.get("core.eol") === "crlf" ||
    Deno.build.os === "windows";
  const records = converts ? recordsOf(root, await git(root, ["ls-files", "-z", "--eol"])) : [];
  return new Set(
    records.flatMap((record) => /^i\/lf +w\/crlf +(?![^\t]*eol=crlf)[^\t]*\t(.*)/s.exec(record)?.[1] ?? []),
  );
}

function modesLostOnDisk(modes: ReadonlyMap<string, string>, settings: ReadonlyMap<string, string>) {
  const lost = new Map<string, IndexMode>();
  const lacksBits = settings.get("core.filemode") === "false";
  const lacksLinks = settings.get("core.symlinks") === "false";
  for (const [path, mode] of modes) {
    if (mode === LINK && lacksLinks) lost.set(path, "link");
    else if (lacksBits) lost.set(path, mode === EXECUTABLE ? "executable" : "plain");
  }
  return lost;
}

type Kind = "file" | "folder";

/** Which of the paths exist with no link above them. It lists each folder once, which beats a stat of each file. */
function findOnDisk(root: string, paths: readonly string[]): Map<string, Kind> {
  const list = (folder: string): Map<string, Deno.DirEntry> =>
    reading(folder || root, () => new Map([...Deno.readDirSync(`${root}/${folder}`)].map((item) => [item.name, item])));
  const listings = new Map([["", list("")]]);
  const kindOf = (path: string): Kind | undefined => {
    const listing = listings.get(folderOf(path));
    // The disk may spell a name in another case or Unicode form than git does.
    const entry = listing && (listing.get(nameOf(path)) ?? entryAt(`${root}/${path}`));
    if (entry) return entry.isDirectory ? "folder" : entry.isFile || entry.isSymlink ? "file" : undefined;
    // A name that is not UTF-8 cannot be looked up. It stays listed, so that sending it fails aloud.
    return path.includes("\uFFFD") ? "file" : undefined;
  };
  for (const folder of foldersOf(paths)) if (kindOf(folder) === "folder") listings.set(folder, list(folder));
  const found = new Map<string, Kind>();
  for (const path of paths) {
    const kind = kindOf(path);
    if (kind) found.set(path, kind);
  }
  return found;
}
