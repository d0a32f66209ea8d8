import { Problem } from "../problem.ts";
import { git, gitLine, recordsOf, withoutFilters } from "./git.ts";
import { listGitFiles } from "./git_files.ts";
import { pathIn } from "./paths.ts";
import type { Repository } from "./repository.ts";
import { textAt } from "./history.ts";

/** Some files' texts where HEAD left `ref`. A text is empty if there was no such file. */
export async function earlierTexts(
  repository: Repository,
  ref: string,
  paths: readonly string[],
): Promise<Map<string, string>> {
  const base = await mergeBase(repository.root, ref);
  const texts = new Map<string, string>();
  for (const path of paths) texts.set(path, await textAt(repository, base, path) ?? "");
  return texts;
}

/** The paths added, edited or deleted since HEAD left `ref`, committed or not, in order. A rename gives both names. */
export async function changedFiles(repository: Repository, ref: string): Promise<string[]> {
  const { root, name, identity } = repository;
  if (!identity.inGit) {
    const remedy = "run it in a clone with git installed, or leave the flag out";
    throw new Problem("bad-path", `--changed-since needs git history, and ${name} has none; ${remedy}`);
  }
  const base = await mergeBase(root, ref);
  const compare = ["diff-tree", "-z", "-r", "--name-only", "--no-renames", "--no-ext-diff", "--no-textconv"];
  const committed = recordsOf(root, await git(root, [...compare, base, "HEAD", "--"]));
  const trees = ["", ...(await listGitFiles(root))?.submodules ?? []];
  const pending = await Promise.all(trees.map((folder) => uncommitted(root, folder)));
  return [...new Set([committed, ...pending].flat())].sort();
}

export async function mergeBase(root: string, ref: string): Promise<string> {
  const commit = ref.startsWith("-") ? undefined : await gitLine(root, ["rev-parse", "--verify", `${ref}^{commit}`]);
  const base = commit && await gitLine(root, ["merge-base", commit, "HEAD"]);
  if (base) return base;
  const cause = commit ? `${ref} and HEAD have no commit in common` : `git knows no commit called "${ref}"`;
  const remedy = await gitLine(root, ["rev-parse", "--is-shallow-repository"]) === "true"
    ? 'this clone is shallow, so fetch its history ("git fetch --unshallow", or "fetch-depth: 0" in actions/checkout)'
    : 'name a branch, tag or commit of this history, such as origin/main, after "git fetch" if need be';
  throw new Problem("bad-path", `Cannot tell what changed: ${cause}; ${remedy}`);
}

async function uncommitted(root: string, folder: string): Promise<string[]> {
  const tree = `${root}/${folder}`;
  // Left to look inside a submodule, git would run that one's filters.
  const status = ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=dirty"];
  const records = recordsOf(tree, await git(tree, [...await withoutFilters(tree), ...status]));
  return records.filter((record) => !record.endsWith("/")).map((record) => pathIn(folder, record.slice(3)));
}
