/** Other commits of a repository. Nothing here touches its working tree, index or refs. */
import { join, resolve } from "node:path";
import { git, gitLine, recordsOf, withoutFilters } from "./git.ts";
import type { Repository } from "./repository.ts";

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
    await Deno.mkdir(copy);
    const run = async (...args: string[]) => recordsOf(root, await git(copy, args));
    await run("init", "--quiet", "--template=");
    const objects = await gitLine(root, ["rev-parse", "--git-path", "objects"]);
    await Deno.writeTextFile(join(copy, ".git/objects/info/alternates"), `${resolve(root, objects!)}\n`);
    await run(...await withoutFilters(copy), "-c", "core.autocrlf=false", "read-tree", "--reset", "-u", commit);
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

/** For each file that has been renamed since a commit, the name that it had there. */
export async function earlierNames({ root }: Repository, commit: string): Promise<Map<string, string>> {
  const compare = ["diff-tree", "-z", "-r", "-M", "--diff-filter=R", "--name-status", commit, "HEAD", "--"];
  const records = recordsOf(root, await git(root, compare));
  return new Map(records.flatMap((_, at) => at % 3 === 0 ? [[records[at + 2], records[at + 1]]] : []));
}

/** Newest first. */
export async function firstParents({ root }: Repository): Promise<Commit[]> {
  const log = ["log", "-z", "--first-parent", "--no-show-signature", "--format=%H %cs %s", "HEAD", "--"];
  return recordsOf(root, await git(root, log)).map((record) => {
    const [id, date, ...words] = record.split(" ");
    return { id, date, subject: words.join(" ") };
  });
}

export async function textAt({ root }: Repository, commit: string, path: string): Promise<string | undefined> {
  const answer = await git(root, ["cat-file", "blob", `${commit}:${path}`]);
  return answer?.ok ? answer.stdout : undefined;
}
