import { dirname, join } from "node:path";
import { Problem } from "../problem.ts";
import { entryAt, readingIfPresent } from "./disk.ts";

interface GitAnswer {
  readonly ok: boolean;
  readonly stdout: string;
  readonly stderr: string;
}

/** A hook that starts kibble leaves these pointing at its own repository. */
const REPOSITORY_VARIABLE = /^GIT_(?!CONFIG_|EXEC_PATH$)/;

const QUIET_ENVIRONMENT = {
  // Writing the index would run a hook.
  GIT_OPTIONAL_LOCKS: "0",
  // A partial clone fetches what it lacks, through programs that its config names.
  GIT_NO_LAZY_FETCH: "1",
  GIT_ALLOW_PROTOCOL: "none",
  LC_ALL: "C",
};

export function isWorkTree(folder: string): boolean {
  const marker = join(folder, ".git");
  return readingIfPresent(marker, () => Deno.statSync(marker))?.isFile || entryAt(join(marker, "HEAD")) !== undefined;
}

/** The git work tree that a folder lies in. */
export function workTreeAround(folder: string): string | undefined {
  if (isWorkTree(folder)) return folder;
  return dirname(folder) === folder ? undefined : workTreeAround(dirname(folder));
}

/**
 * Runs git so that the repository's config starts no program. Undefined if there is no git. Only for commands that do
 * not read the contents of the work tree, unless their arguments start with `withoutFilters`.
 */
export async function git(root: string, args: readonly string[]): Promise<GitAnswer | undefined> {
  const inherited = Object.entries(Deno.env.toObject()).filter(([name]) => !REPOSITORY_VARIABLE.test(name));
  // Naming both places overrules core.worktree, and is how git lets a caller vouch for another user's checkout.
  const place = ["-C", root, "--git-dir=.git", "--work-tree=."];
  const settings = ["-c", "core.fsmonitor=", "-c", "core.hooksPath=/dev/null"];
  try {
    const { success, stdout, stderr } = await new Deno.Command("git", {
      args: ["--no-pager", ...place, ...settings, ...args],
      clearEnv: true,
      env: { ...Object.fromEntries(inherited), ...QUIET_ENVIRONMENT },
      stdin: "null",
    }).output();
    const decoder = new TextDecoder();
    return { ok: success, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return undefined;
    throw error;
  }
}

/** The one line that a command answers with, if it has an answer. */
export async function gitLine(root: string, args: readonly string[]): Promise<string | undefined> {
  const answer = await git(root, args);
  return answer?.ok ? answer.stdout.trim() : undefined;
}

/** The records of a `-z` command that must succeed. */
export function recordsOf(root: string, answer: GitAnswer | undefined): string[] {
  if (answer?.ok) return answer.stdout.split("\0").slice(0, -1);
  const cause = answer?.stderr.trim().split("\n")[0] ?? "git is not installed";
  throw new Problem("unreadable", `git cannot read ${root} (${cause}); make "git status" work there`);
}

/** The settings whose lower-case names match a POSIX pattern, in the order that git reads them. */
export async function gitSettings(root: string, pattern: string, type?: "bool-or-str"): Promise<[string, string][]> {
  const answer = await git(root, ["config", "-z", ...(type ? [`--type=${type}`] : []), "--get-regexp", pattern]);
  return (answer?.ok ? recordsOf(root, answer) : []).map((record) => {
    const [name, value = ""] = record.split("\n");
    return [name, value];
  });
}

/** Arguments that turn off every content filter. Git has no switch for that, so each is emptied by name. */
export async function withoutFilters(root: string): Promise<string[]> {
  const names = (await gitSettings(root, "^filter\\.")).map(([name]) => name);
  // `-c` cannot spell these.
  if (names.some((name) => /[=\uFFFD]/.test(name))) {
    throw new Problem("unreadable", `A git filter of ${root} has a name that kibble cannot turn off; rename it`);
  }
  return names.flatMap((name) => ["-c", `${name}=`]);
}
