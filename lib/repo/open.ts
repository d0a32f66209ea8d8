import { basename, join, resolve } from "node:path";
import { Problem } from "../problem.ts";
import { CONFIG_FILES } from "./config/config.ts";
import { entryAt, readingIfPresent } from "./disk.ts";
import { listGitFiles } from "./git_files.ts";
import { NO_IDENTITY, readIdentity } from "./identity.ts";
import { loadRepository, type Survey } from "./load.ts";
import { locate, type Location } from "./locate.ts";
import { isManifest } from "./manifests.ts";
import { folderOf, pathIn, pathUnder } from "./paths.ts";
import { realFile } from "./read.ts";
import type { Scope, Target } from "./repository.ts";

interface Unopened {
  readonly name: string;
  readonly problem: Problem;
}

/** A scope, and the repository that it belongs to. */
interface Claim {
  readonly root: string;
  /** Absent for a document that is sent alone. */
  readonly listing?: Survey;
  readonly scope: Scope;
  readonly isDocument: boolean;
}

const NOTHING: Survey = { identity: NO_IDENTITY, files: [], indexModes: new Map(), submodules: [] };

/** Opens each repository that the PATHs lie in, once, in the order named. A bad PATH does not stop the others. */
export async function openTargets(paths: readonly string[]): Promise<(Target | Unopened)[]> {
  const listings = new Map<string, Promise<Survey>>();
  const list = (root: string, isWorkTree: boolean): Promise<Survey> => {
    if (!listings.has(root)) listings.set(root, listFiles(root, isWorkTree));
    return listings.get(root)!;
  };
  const claims: (Claim | Unopened)[] = [];
  for (const path of new Set(paths.length > 0 ? paths : ["."])) {
    claims.push(await orProblem(path, () => claim(locate(path), list)));
  }
  const targets: (Target | Unopened)[] = [];
  for (const [key, group] of Map.groupBy(claims, (item) => "problem" in item ? item : item.root)) {
    targets.push(typeof key === "string" ? await orProblem(key, () => openGroup(key, group as Claim[])) : key);
  }
  return targets;
}

async function orProblem<Result>(path: string, work: () => Promise<Result>): Promise<Result | Unopened> {
  try {
    return await work();
  } catch (problem) {
    if (problem instanceof Problem) return { name: basename(resolve(path)), problem };
    throw problem;
  }
}

async function listFiles(root: string, isWorkTree: boolean): Promise<Survey> {
  if (isWorkTree) {
    const [listing, identity] = await Promise.all([listGitFiles(root), readIdentity(root)]);
    if (listing) return { ...listing, identity };
  }
  const { walkFiles } = await import("./walk.ts");
  return { ...NOTHING, files: walkFiles(root) };
}

async function claim(
  { folder, document, line, workTree }: Location,
  list: (root: string, isWorkTree: boolean) => Promise<Survey>,
): Promise<Claim> {
  const isDocument = document !== undefined;
  const scopeIn = (inner: string): Scope => ({
    path: isDocument ? pathIn(inner, document) : inner,
    ...(line !== undefined && { line }),
  });
  const bringsFolder = !isDocument || CONFIG_FILES.some((name) => entryAt(join(folder, name))) ||
    (readingIfPresent(folder, () => [...Deno.readDirSync(folder)]) ?? []).some(({ name }) => isManifest(name));
  const inner = workTree === undefined ? undefined : pathUnder(workTree, folder);
  if (workTree !== undefined && inner !== undefined) {
    const listing = await list(workTree, true);
    // A project in a folder that git ignores is no part of that work tree, so it counts as outside git.
    const isListed = inner === "" || listing.files.some((file) => file.startsWith(`${inner}/`));
    if (isListed || !bringsFolder) return { root: workTree, listing, scope: scopeIn(inner), isDocument };
  }
  return {
    root: folder,
    listing: bringsFolder ? await list(folder, false) : undefined,
    scope: scopeIn(""),
    isDocument,
  };
}

async function openGroup(root: string, claims: readonly Claim[]): Promise<Target> {
  const listing = claims.find((item) => item.listing)?.listing;
  // A document that was named is read even if it is ignored.
  const named = claims.filter((item) => item.isDocument).map((item) => item.scope.path);
  const files = [...listing?.files ?? [], ...named];
  const folders = claims.map(({ scope, isDocument }) => isDocument ? folderOf(scope.path) : scope.path);
  const repository = await loadRepository(root, { ...NOTHING, ...listing, files }, [...new Set(folders)]);
  const stray = named.find((path) => realFile(repository, path) === undefined);
  if (stray !== undefined) {
    throw new Problem("bad-path", `${stray} is a link to a file that is not sent; name that file instead`, {
      doc: stray,
    });
  }
  const scopes = new Map(claims.map(({ scope }) => [JSON.stringify(scope), scope]));
  return { repository, scopes: [...scopes.values()] };
}
