/** Other commits of a repository. Nothing here touches its working tree, index or refs. */
import { join, resolve } from "node:path";
import { entryAt } from "./disk.ts";
import { git, gitLine, isWorkTree, recordsOf, withoutFilters } from "./git.ts";
import type { Repository } from "./repository.ts";

const SHA256_DIGITS = 64;

export interface Commit {
  readonly id: string;
  readonly date: string;
  readonly subject: string;
}

/** Checks a commit out in a temporary repository that borrows this one's objects, for as long as `use` runs. */
export async function withTreeAt<Result>(
  { root, name, identity }: Repository,
  commit: string,
  use: (root: string) => Promise<Result>,
): Promise<Result> {
  const scratch = await Deno.makeTempDir({ prefix: "kibble-base-" });
  try {
    const copy = join(await Deno.realPath(scratch), name);
    await checkOut(root, commit, copy);
    const run = async (...args: string[]) => recordsOf(root, await git(copy, args));
    await run("symbolic-ref", "HEAD", `refs/heads/${identity.branch ?? "main"}`);
    await run("update-ref", "HEAD", commit);
    for (const [index, url] of identity.urls.entries()) await run("config", `remote.r${index}.url`, `https://${url}`);
    const tag = await gitLine(root, ["describe", "--tags", "--abbrev=0", commit]);
    if (tag) await run("update-ref", `refs/tags/${tag}`, commit);
    return await use(copy);
  } finally {
    await Deno.remove(scratch, { recursive: true });
  }
}

/** A submodule is checked out if the one in `root` is, and has the commit. */
async function checkOut(root: string, commit: string, copy: string): Promise<void> {
  const run = async (...args: string[]) => recordsOf(root, await git(copy, args));
  const gitPath = async (name: string) => resolve(root, (await gitLine(root, ["rev-parse", "--git-path", name]))!);
  await Deno.mkdir(copy, { recursive: true });
  await run("init", "--quiet", "--template=", ...commit.length === SHA256_DIGITS ? ["--object-format=sha256"] : []);
  await Deno.writeTextFile(join(copy, ".git/objects/info/alternates"), `${await gitPath("objects")}\n`);
  // Without this list, git would look for the parents that a shallow clone lacks.
  const shallow = await gitPath("shallow");
  if (entryAt(shallow)) await Deno.copyFile(shallow, join(copy, ".git/shallow"));
  await run(...await withoutFilters(copy), "-c", "core.autocrlf=false", "read-tree", "--reset", "-u", commit);
  for (const record of await run("ls-files", "-z", "--stage")) {
    const [, id, path] = record.match(/^160000 (\w+) \d\t(.+)$/s) ?? [];
    if (!id || !isWorkTree(join(root, path)) || !(await git(join(root, path), ["cat-file", "-e", id]))?.ok) continue;
    await checkOut(join(root, path), id, join(copy, path));
    recordsOf(root, await git(join(copy, path), ["update-ref", "--no-deref", "HEAD", id]));
  }
}

/** For each file that has been renamed since a commit, in a commit or the index, the name that it had there. */
export async function earlierNames({ root }: Repository, commit: string): Promise<Map<string, string>> {
  const compare = ["diff-index", "--cached", "-z", "-M", "--diff-filter=R", "--name-status", commit, "--"];
  // A partial clone may lack the old contents, and then tells of no rename.
  const answer = await git(root, compare);
  const records = answer?.ok ? recordsOf(root, answer) : [];
  return new Map(records.flatMap((_, at) => at % 3 === 0 ? [[records[at + 2], records[at + 1]]] : []));
}

export async function isShallow({ root }: Repository): Promise<boolean> {
  return await gitLine(root, ["rev-parse", "--is-shallow-repository"]) === "true";
}

/** Newest first. */
export async function firstParents({ root }: Repository): Promise<Commit[]> {
  const log = ["log", "-z", "--first-parent", "--no-show-signature", "--format=%H %cs %s", "HEAD", "--"];
  return recordsOf(root, await git(root, log)).map((record) => {
    const [id, date, ...words] = record.split(" ");
    return { id, date, subject: words.join(" ") };
  });
}

/** The first-parent commits that changed a file, newest first, each with the file's name after it. */
export async function editsOf({ root }: Repository, path: string): Promise<{ id: string; path: string }[]> {
  const log = ["log", "-z", "--first-parent", "-m", "--follow", "--name-only", "--no-show-signature", "--format=%H"];
  const records = recordsOf(root, await git(root, ["--literal-pathspecs", ...log, "HEAD", "--", path]));
  return records.flatMap((id, at) => at % 2 === 0 ? [{ id, path: records[at + 1].replace(/^\n/, "") }] : []);
}

export async function textAt({ root }: Repository, commit: string, path: string): Promise<string | undefined> {
  const answer = await git(root, ["cat-file", "blob", `${commit}:${path}`]);
  return answer?.ok ? answer.stdout : undefined;
}
