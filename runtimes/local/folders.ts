/** Folders of the host that belong to a run. */
import { join } from "node:path";
import type { Environment } from "../adapter.ts";
import { isAbandoned } from "../owner.ts";
import { homeOf, run } from "../program.ts";

/** Where the host's own `cp` and `rm` are, whatever the user's PATH says. */
export const SYSTEM_ENV = { PATH: "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin", LC_ALL: "C" };

export function temporaryFolder(env: Environment): string {
  return env.TMPDIR || "/tmp";
}

/** Holds what outlives a run. */
export function cacheFolder(env: Environment): string {
  return join(env.XDG_CACHE_HOME || join(homeOf(env), ".cache"), "kibble");
}

export async function makeRunFolder(runId: string, env: Environment): Promise<string> {
  const folder = join(await Deno.realPath(temporaryFolder(env)), `kibble-${runId}`);
  await Deno.mkdir(folder, { mode: 0o700 });
  return folder;
}

/** Go's module cache and an overlay's work folder cannot be removed until their modes are changed. */
export async function removeFolder(folder: string): Promise<void> {
  const script = 'rm -rf -- "$1" || { chmod -R u+rwx "$1"; rm -rf -- "$1"; }';
  await run(["/bin/sh", "-c", script, "kibble", folder], SYSTEM_ENV);
}

export function subfolders(folder: string): Promise<string[]> {
  return Array.fromAsync(Deno.readDir(folder))
    .then((entries) => entries.filter(({ isDirectory }) => isDirectory).map(({ name }) => name), () => []);
}

export async function sweepFolders(parent: string): Promise<void> {
  for (const name of await subfolders(parent)) {
    if (!name.startsWith("kibble-") || !isAbandoned(name)) continue;
    const folder = join(parent, name);
    if ((await Deno.lstat(folder).catch(() => undefined))?.uid === Deno.uid()) await removeFolder(folder);
  }
}
