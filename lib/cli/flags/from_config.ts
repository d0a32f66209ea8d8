import { dirname, join, resolve } from "node:path";
import { CONFIG_FILES } from "../../repo/config/config.ts";
import { entryAt } from "../../repo/disk.ts";
import { workTreeAround } from "../../repo/git.ts";
import { pathsOf } from "../command.ts";
import type { Arguments } from "./flag.ts";

/** Fills in the flags that .kibble.yml can set. With several repositories, none speaks for the others. */
export async function withConfigFlags(args: Arguments, runs: boolean): Promise<Arguments> {
  const folders = pathsOf(args).map((path) => resolve(path)).map((path) =>
    /\.\w+(?::\d+)?$/.test(path) ? dirname(path) : path
  );
  const [root, other] = new Set(folders.map((folder) => workTreeAround(folder) ?? folder));
  if (other || !CONFIG_FILES.some((name) => entryAt(join(root, name)))) return args;
  const { openTargets } = await import("../../repo/open.ts");
  const [target] = await openTargets(pathsOf(args));
  // The run itself reports a config that is not valid.
  if ("problem" in target) return args;
  const { config: { source, strict, baseline, minVerified }, root: home } = target.repository;
  const onResults = { "baseline": baseline && join(home, baseline), "min-verified": minVerified?.toString() };
  return args.withDefaults({ source, strict: strict?.toString(), ...runs && onResults });
}
