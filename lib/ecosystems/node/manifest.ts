import { posix } from "node:path";
import { nameOf } from "../../repo/paths.ts";
import { type ManifestReader, parseOrEmpty, type Source, type Table, tableOf, textOf } from "../manifest_reader.ts";

export const packageJson: ManifestReader = {
  toolchain: "node",
  read(text, folder, source) {
    const manifest = parseOrEmpty(text, JSON.parse);
    const repository = textOf(manifest.repository) ?? textOf(tableOf(manifest.repository).url);
    return {
      name: textOf(manifest.name),
      version: textOf(manifest.version),
      requires: textOf(tableOf(manifest.engines).node),
      // npm drops a scope or any other folder from a command's name.
      binaries: binariesOf(manifest, folder, source).map(nameOf),
      scripts: Object.keys(tableOf(manifest.scripts)),
      urls: [repository?.replace(/^[\w-]+\/[\w.-]+$/, "github:$&"), textOf(manifest.homepage)],
    };
  },
};

function binariesOf({ name, bin, directories }: Table, folder: string, source: Source): readonly string[] {
  if (typeof bin === "string") return [textOf(name) ?? ""];
  if (Array.isArray(bin)) return bin.flatMap((path) => textOf(path) ?? []);
  const binFolder = textOf(tableOf(directories).bin);
  if (bin || !binFolder) return Object.keys(tableOf(bin));
  return source.filesIn(posix.join(folder, binFolder).replace(/\/$/, "")).filter((file) => !file.startsWith("."));
}
