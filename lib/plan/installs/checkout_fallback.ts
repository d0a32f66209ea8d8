import { posix } from "node:path";
import type { Repository } from "../../repo/repository.ts";
import { parseCommand } from "../../shell/parse.ts";
import type { FallbackBuild, RepositoryPlan } from "../plan.ts";
import { packed } from "./checkout.ts";
import { toolchainFor } from "./mod.ts";
import { toolkitOf } from "../../ecosystems/toolkits.ts";

/** A build of the checkout that no document describes, for the programs that are `wanted`. */
export function fallbackBuild(
  { repository, documents }: RepositoryPlan,
  wanted: readonly string[],
): FallbackBuild | undefined {
  const manifest = repository.manifests.find(({ name, binaries }) =>
    name && binaries.some((binary) => wanted.includes(binary))
  );
  const build = manifest && toolkitOf(manifest.toolchain).buildLine?.(manifest);
  const text = build?.text ?? makeLine(repository, wanted);
  if (!text) return undefined;
  const command = parseCommand(text, 1);
  const install: FallbackBuild = {
    kind: "checkout-build",
    doc: documents[0].document.path,
    cmd: text,
    lines: [{ command, run: text }],
    toolchain: manifest?.toolchain ?? toolchainFor([command], repository),
    modules: manifest ? [manifest.name!] : [],
    own: true,
    undocumented: true,
    packages: [...new Set(documents.flatMap(({ installs }) => installs).flatMap(({ packages }) => packages))],
  };
  return build?.byName
    ? { ...packed({ ...install, kind: "library-install" }, repository), kind: install.kind }
    : install;
}

/** A Makefile that never names the program is for something else, such as the docs or a deployment. */
function makeLine({ read, files }: Repository, wanted: readonly string[]): string | undefined {
  const makefile = ["GNUmakefile", "Makefile", "makefile"].map((path) => read(path)).find(Boolean) ?? "";
  const words = new Set(makefile.split(/[^\w-]+/));
  const named = wanted.filter((name) => words.has(name));
  if (named.length === 0) return undefined;
  const isScript = [...files].some((path) => named.includes(posix.basename(path)));
  // The first target of a script's Makefile is as likely to be its tests.
  return !isScript ? "make" : /^install[ \t]*:/m.test(makefile) ? "make install" : undefined;
}
