import { createHash } from "node:crypto";
import { posix } from "node:path";
import type { Image } from "../../../../runtimes/runtime.ts";
import { isPacked } from "../../../plan/installs/checkout.ts";
import type { RepositoryPlan } from "../../../plan/plan.ts";
import { CONFIG_FILES } from "../../../repo/config/config.ts";
import { type Inventory, inventoryOf } from "../../../repo/archive/inventory.ts";
import { DOCUMENT_BYTES } from "../../../repo/limits.ts";
import { isEditorFile } from "../../../repo/paths.ts";
import { realFile } from "../../../repo/read.ts";
import { VERSION } from "../../../version.ts";
import { type InstallJob, needsGit } from "../install_lines.ts";
import type { CheckOptions } from "../../../machine/options.ts";
import { isOutput } from "../../../machine/outputs.ts";
import { commonProgramsOf } from "../../../machine/common_programs.ts";
import { KEY_LENGTH } from "../../../machine/cache/snapshots.ts";

/** All that an install depends on but a release. `files` is absent for one that does not build the working tree. */
export function keyOf(
  { install, plan, document }: InstallJob,
  image: Image,
  options: CheckOptions,
  files?: Inventory,
): string {
  const { repository } = plan;
  const { caCertificates, env, secrets, network } = options;
  const docs = new Set([...plan.documents.map(({ document }) => document.path), ...CONFIG_FILES]);
  return digest(JSON.stringify([
    [VERSION, image.id, repository.name, network, caCertificates, env, Object.keys(secrets)],
    [install.kind, install.kind === "checkout-build" && document.folder],
    install.lines.map((one) => [one.run, !one.skip, one.stdin, one.nonzeroOk, one.background, one.timeoutSeconds]),
    [install.packages, repository.config.examples.packages, commonProgramsOf(plan)],
    needsGit(plan, install) && [repository.identity.branch, repository.identity.tag],
    files && [repository.identity.tag, lasting(files, repository.root, options).filter(([path]) => !docs.has(path))],
  ]));
}

/** What the programs' answers depend on besides their snapshot: one that was built in place may read any file there. */
export function answersKeyOf({ install, plan: { repository } }: InstallJob, options: CheckOptions): string {
  const isInPlace = (install.kind === "git-clone" || install.kind === "checkout-build") && !isPacked(install);
  return isInPlace ? digest(JSON.stringify(lasting(inventoryOf(repository), repository.root, options))) : "";
}

/** The key leaves the documents out, but a build that names one, to install it or embed it, breaks once it is gone. */
export function missesDocument({ repository, documents }: RepositoryPlan, before: Iterable<string>): boolean {
  const gone = [...before].filter((path) => !repository.files.has(path) && !isEditorFile(path))
    .map((path) => posix.basename(path));
  if (gone.length === 0) return false;
  const docs = new Set(documents.map(({ document }) => document.path));
  return [...repository.files].some((path) => {
    const isSource = !docs.has(path) && (realFile(repository, path)?.size ?? Infinity) <= DOCUMENT_BYTES;
    const text = isSource ? repository.read(path) : undefined;
    return gone.some((name) => text?.includes(name));
  });
}

function lasting(files: Inventory, root: string, options: CheckOptions): [string, string][] {
  return [...files].filter(([path]) => !isEditorFile(path) && !isOutput(root, path, options));
}

export function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, KEY_LENGTH);
}
