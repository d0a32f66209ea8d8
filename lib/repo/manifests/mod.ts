import { Problem } from "../../problem.ts";
import { folderOf, foldersOf, isWithin, nameOf, pathIn } from "../paths.ts";
import type { Manifest, Repository } from "../repository.ts";
import { canonicalUrl } from "../url.ts";
import { cargoToml } from "./cargo.ts";
import { goMod } from "./go.ts";
import { packageJson } from "./node.ts";
import { pyprojectToml } from "./pyproject.ts";
import type { ManifestReader, Source } from "./reader.ts";
import { setupCfg } from "./setup_cfg.ts";
import { setupPy } from "./setup_py.ts";

/** Where files of one toolchain share a folder they describe one package, and the earlier file has the say. */
const READERS: readonly ManifestReader[] = [goMod, cargoToml, packageJson, pyprojectToml, setupCfg, setupPy];

export const MANIFEST_FILES: readonly string[] = READERS.map(({ file }) => file);

const TEST_DATA =
  /(?:^|\/)_*(?:tests?|test[-_]?(?:data|cases|suite)|(?:test[-_]?)?fixtures?|fuzz|mocks|snapshots)_*(?:\/|$)/i;
const VENDORED =
  /(?:^|\/)_?(?:vendor(?:ed)?|(?:third|3rd)[-_]?party|node_modules|site-packages|deps|external)(?:\/|$)/i;

type Files = Pick<Repository, "files" | "read">;

interface Package {
  readonly manifest: Manifest;
  readonly urls: readonly string[];
}

/**
 * The repository's own packages, shallowest first, and the addresses that they give for it. A folder that the user
 * named counts as its own wherever it lies.
 */
export function readManifests(
  tree: Files,
  submodules: readonly string[],
  named: readonly string[],
): { manifests: Manifest[]; urls: string[] } {
  const source = sourceOf(tree);
  const isOwn = (folder: string): boolean =>
    !submodules.some((submodule) => isWithin(folder, submodule)) &&
    ["", ...named].filter((start) => isWithin(folder, start)).map((start) => folder.slice(start.length))
      .some((below) => !TEST_DATA.test(below) && !VENDORED.test(below));
  const folders = new Set([...tree.files].filter((path) => MANIFEST_FILES.includes(nameOf(path))).map(folderOf));
  const packages = [...folders].filter(isOwn).sort((a, b) => depthOf(a) - depthOf(b))
    .flatMap((folder) => packagesIn(folder, source));
  return { manifests: packages.map(({ manifest }) => manifest), urls: ownUrls(packages) };
}

function depthOf(folder: string): number {
  return folder === "" ? 0 : folder.split("/").length;
}

function packagesIn(folder: string, source: Source): Package[] {
  const found = READERS.flatMap(({ file, toolchain, read }) => {
    const path = pathIn(folder, file);
    const declared = source.has(path) && read(source.text(path), folder, source);
    return declared ? [{ path, toolchain, ...declared }] : [];
  });
  return [...Map.groupBy(found, ({ toolchain }) => toolchain)].map(([toolchain, parts]) => ({
    manifest: {
      path: (parts.find(({ name }) => name) ?? parts[0]).path,
      folder,
      toolchain,
      name: parts.find(({ name }) => name)?.name,
      version: parts.find(({ version }) => version)?.version,
      requires: parts.find(({ requires }) => requires)?.requires,
      binaries: [...new Set(parts.flatMap(({ binaries }) => binaries ?? []))].filter(Boolean),
      scripts: parts.flatMap(({ scripts }) => scripts ?? []),
    },
    urls: parts.flatMap(({ urls }) => urls ?? []).flatMap((url) => canonicalUrl(url ?? "") ?? []),
  }));
}

/** The root's word counts. Failing that, only what most packages agree on: one of them may be a copy of another project. */
function ownUrls(packages: readonly Package[]): string[] {
  const atRoot = packages.filter(({ manifest }) => manifest.folder === "").flatMap(({ urls }) => urls);
  if (atRoot.length > 0) return atRoot;
  const voters = packages.filter(({ urls }) => urls.length > 0);
  const votes = Map.groupBy(voters.flatMap(({ urls }) => [...new Set(urls)]), (url) => url);
  return [...votes].filter(([, { length }]) => length > voters.length / 2).map(([url]) => url);
}

function sourceOf({ files, read }: Files): Source {
  const childrenBy = (paths: () => Iterable<string>): (folder: string) => string[] => {
    let byFolder: Map<string, string[]> | undefined;
    return (folder) => (byFolder ??= Map.groupBy(paths(), folderOf)).get(folder)?.map(nameOf).sort() ?? [];
  };
  return {
    has: (path) => files.has(path),
    text(path) {
      try {
        return read(path) ?? "";
      } catch (error) {
        if (error instanceof Problem) return "";
        throw error;
      }
    },
    filesIn: childrenBy(() => files),
    foldersIn: childrenBy(() => foldersOf(files)),
  };
}
