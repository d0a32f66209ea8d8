import { Problem } from "../problem.ts";
import { folderOf, foldersOf, isWithin, nameOf, pathIn } from "./paths.ts";
import type { Manifest, Repository } from "./repository.ts";
import { canonicalUrl } from "./url.ts";
import type { ManifestReader, Source } from "../ecosystems/manifest_reader.ts";
import { ECOSYSTEMS } from "../ecosystems/mod.ts";

/** Each is loaded only for a repository that has its file. */
const READERS: Readonly<Record<string, () => Promise<ManifestReader>>> = Object.fromEntries(
  ECOSYSTEMS.flatMap(({ manifests = {} }) => Object.entries(manifests)),
);

export const MANIFEST_FILES: readonly string[] = Object.keys(READERS);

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
export async function readManifests(
  tree: Files,
  submodules: readonly string[],
  named: readonly string[],
): Promise<{ manifests: Manifest[]; urls: string[] }> {
  const source = sourceOf(tree);
  const isOwn = (folder: string): boolean =>
    !submodules.some((submodule) => isWithin(folder, submodule)) &&
    ["", ...named].filter((start) => isWithin(folder, start)).map((start) => folder.slice(start.length))
      .some((below) => !TEST_DATA.test(below) && !VENDORED.test(below));
  const folders = new Set([...tree.files].filter((path) => isManifest(nameOf(path))).map(folderOf));
  const own = [...folders].filter(isOwn).sort((a, b) => depthOf(a) - depthOf(b));
  const packages = (await Promise.all(own.map((folder) => packagesIn(folder, source)))).flat();
  return { manifests: packages.map(({ manifest }) => manifest), urls: ownUrls(packages) };
}

export function isManifest(name: string): boolean {
  return MANIFEST_FILES.includes(keyOf(name));
}

/** Some manifests are named after their package. */
function keyOf(name: string): string {
  return Object.hasOwn(READERS, name) ? name : name.replace(/.*\./, "*.");
}

function depthOf(folder: string): number {
  return folder === "" ? 0 : folder.split("/").length;
}

async function packagesIn(folder: string, source: Source): Promise<Package[]> {
  const present = MANIFEST_FILES.flatMap((key) => source.filesIn(folder).find((name) => keyOf(name) === key) ?? []);
  const readers = await Promise.all(present.map((file) => READERS[keyOf(file)]()));
  const found = readers.flatMap(({ toolchain, read }, index) => {
    const path = pathIn(folder, present[index]);
    const declared = read(source.text(path), folder, source);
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
