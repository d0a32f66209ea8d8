import { posix } from "node:path";
import { folderOf, pathIn } from "../../repo/paths.ts";
import { type ManifestReader, parseToml, type Source, type Table, tableOf, textOf } from "../manifest_reader.ts";

export const cargoToml: ManifestReader = {
  toolchain: "rust",
  read(text, folder, source) {
    const manifest = parseToml(text);
    const own = tableOf(manifest.package);
    const shared = tableOf(workspaceOf(manifest, folder, source).package);
    // A workspace with no package of its own still says what its members need, and where they live.
    const field = (key: string): string | undefined =>
      textOf(!manifest.package || tableOf(own[key]).workspace ? shared[key] : own[key]);
    const name = textOf(own.name);
    return {
      name,
      version: field("version"),
      requires: field("rust-version"),
      binaries: name ? binariesOf(manifest, name, folder, source) : [],
      urls: [field("repository"), field("homepage")],
    };
  },
};

export function workspaceOf(manifest: Table, folder: string, source: Pick<Source, "text">): Table {
  if (manifest.workspace || folder === "") return tableOf(manifest.workspace);
  const parent = folderOf(folder);
  return workspaceOf(parseToml(source.text(pathIn(parent, "Cargo.toml"))), parent, source);
}

/** The `[[bin]]` targets, and those that Cargo finds by layout in files that no target claims. */
function binariesOf(manifest: Table, name: string, folder: string, source: Source): string[] {
  const targets = (Array.isArray(manifest.bin) ? manifest.bin : []).map(tableOf);
  const declared = targets.flatMap((target) => textOf(target.name) ?? []);
  if (tableOf(manifest.package).autobins === false) return declared;
  const claimed = new Set(targets.map((target) => posix.normalize(textOf(target.path) ?? "")));
  const bin = pathIn(folder, "src/bin");
  const found = [
    [name, "src/main.rs"],
    ...source.filesIn(bin).filter((file) => file.endsWith(".rs")).map((file) => [file.slice(0, -3), `src/bin/${file}`]),
    ...source.foldersIn(bin).map((inner) => [inner, `src/bin/${inner}/main.rs`]),
  ].filter(([, path]) => source.has(pathIn(folder, path)) && !claimed.has(path));
  return [...declared, ...found.map(([binary]) => binary)];
}
