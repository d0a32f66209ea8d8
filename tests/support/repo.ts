import { execFileSync } from "node:child_process";
import { chmodSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

/** Contents by path. A file that starts with `#!` is made executable. */
export type Files = Readonly<Record<string, string | Uint8Array>>;

export interface RepoOptions {
  /** The folder's name, and so the repository's. */
  readonly name?: string;
  readonly origin?: string;
}

let scratch: string | undefined;

/** A new folder that holds `files`, outside git. It is removed when the test file ends. */
export function makeFolder(files: Files = {}, name = "project"): string {
  if (!scratch) {
    const made = scratch = realpathSync(mkdtempSync(join(tmpdir(), "kibble-test-")));
    addEventListener("unload", () => rmSync(made, { recursive: true, force: true }));
  }
  const folder = join(mkdtempSync(`${scratch}/`), name);
  mkdirSync(folder);
  writeFiles(folder, files);
  return folder;
}

/** A git repository with `files` in its one commit. */
export function makeRepo(files: Files, { name = "project", origin }: RepoOptions = {}): string {
  return initRepo(makeFolder(files, name), origin ?? `https://github.com/acme/${name}.git`);
}

export function initRepo(folder: string, origin: string): string {
  git(folder, "init", "--quiet", "--initial-branch", "main");
  git(folder, "remote", "add", "origin", origin);
  git(folder, "add", "--all");
  git(folder, "commit", "--quiet", "--allow-empty", "--message", "Initial commit");
  return folder;
}

export function writeFiles(folder: string, files: Files): void {
  for (const [path, contents] of Object.entries(files)) {
    const file = join(folder, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, contents);
    if (typeof contents === "string" && contents.startsWith("#!")) chmodSync(file, 0o755);
  }
}

/** Runs git, untouched by the user's own settings, and returns what it printed. */
export function git(folder: string, ...args: string[]): string {
  const env = { PATH: Deno.env.get("PATH"), GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };
  const identity = ["-c", "user.name=Acme", "-c", "user.email=dev@example.com"];
  return execFileSync("git", ["-C", folder, ...identity, ...args], { env, encoding: "utf8", stdio: "pipe" });
}
