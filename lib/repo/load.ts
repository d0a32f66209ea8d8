import { basename } from "node:path";
import { Problem } from "../problem.ts";
import { type Config, CONFIG_FILES, DEFAULT_CONFIG } from "./config/config.ts";
import { entryAt } from "./disk.ts";
import type { Listing } from "./git_files.ts";
import { withDeclaredUrls } from "./identity.ts";
import { CONFIG_BYTES, configTooLarge } from "./limits.ts";
import { readManifests } from "./manifests.ts";
import { foldersOf } from "./paths.ts";
import { linkTarget, readText, realFile, type Tree } from "./read.ts";
import type { Identity, Repository } from "./repository.ts";

export type Survey = Listing & { readonly identity: Identity };

/** `named` holds the folders that the user pointed at. */
export async function loadRepository(root: string, listing: Survey, named: readonly string[]): Promise<Repository> {
  const { indexModes, checkedOutAsCrlf } = listing;
  const tree = {
    root,
    files: new Set(listing.files.toSorted()),
    indexModes,
    checkedOutAsCrlf,
    notUtf8: new Set<string>(),
  };
  const read = (path: string): string | undefined => readText(tree, path);
  const { manifests, urls } = await readManifests({ files: tree.files, read }, listing.submodules, named);
  const identity = withDeclaredUrls(listing.identity, urls);
  const config = await loadConfig(tree);
  return {
    ...tree,
    name: basename(root) || root,
    folders: foldersOf(tree.files),
    identity,
    manifests,
    config,
    read,
    linkTarget: (path) => linkTarget(tree, path),
  };
}

async function loadConfig(listed: Tree): Promise<Config> {
  const [doc, other] = CONFIG_FILES.filter((name) => entryAt(`${listed.root}/${name}`));
  if (doc === undefined) return DEFAULT_CONFIG;
  if (other) throw new Problem("bad-config", `Both ${doc} and ${other} exist; keep one`, { doc: other });
  // A config that git ignores still applies, though it is not sent.
  const tree = { ...listed, files: new Set(listed.files).add(doc) };
  const file = realFile(tree, doc);
  if (!file) throw new Problem("bad-config", `${doc} is not a file of this repository; make it a plain file`, { doc });
  if (file.size > CONFIG_BYTES) throw configTooLarge(doc);
  const { parseConfig } = await import("./config/parse.ts");
  return parseConfig(readText(tree, doc) ?? "", doc);
}
