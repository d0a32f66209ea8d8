import { type ManifestReader, parseToml, tableOf, textOf } from "../manifest_reader.ts";

/** The labels under which a Python package links to its own source, and not to a sponsor or an upstream project. */
export const SOURCE_LABEL = /^(?:home|source|repo|code|git|issue|bug|tracker)/i;

export const pyprojectToml: ManifestReader = {
  toolchain: "python",
  read(text) {
    const manifest = parseToml(text);
    const project = tableOf(manifest.project);
    const poetry = tableOf(tableOf(manifest.tool).poetry);
    const holdsOnlySettings = manifest.tool && !manifest.project && !manifest["build-system"] && !poetry.name;
    if (holdsOnlySettings) return undefined;
    const links = [poetry, tableOf(poetry.urls), tableOf(project.urls)].flatMap((table) => Object.entries(table));
    const groups = [project["entry-points"], poetry.plugins].map((table) => tableOf(table).console_scripts);
    const commands = [project.scripts, project["gui-scripts"], poetry.scripts, ...groups];
    return {
      name: textOf(project.name) ?? textOf(poetry.name),
      version: textOf(project.version) ?? textOf(poetry.version),
      requires: textOf(project["requires-python"]) ?? textOf(tableOf(poetry.dependencies).python),
      binaries: commands.flatMap((table) => Object.keys(tableOf(table))),
      urls: links.filter(([label]) => SOURCE_LABEL.test(label)).map(([, url]) => textOf(url)),
    };
  },
};
