import { nameOf } from "../../repo/paths.ts";
import { SOURCE_LABEL } from "./pyproject.ts";
import type { ManifestReader } from "../manifest_reader.ts";

export const setupCfg: ManifestReader = {
  toolchain: "python",
  read(text) {
    const values = parseIni(text);
    if (![...values.keys()].some((key) => /^(?:metadata|options|entry_points)\./.test(key))) return undefined;
    const lines = (...keys: string[]): string[] => keys.flatMap((key) => values.get(key) ?? []).filter(Boolean);
    const pairs = (...keys: string[]): string[][] =>
      lines(...keys).map((line) => line.split("=", 2).map((part) => part.trim()));
    // pbr leaves out the `options.` prefix.
    const entryPoints = ["options.entry_points", "entry_points"]
      .flatMap((section) => pairs(`${section}.console_scripts`, `${section}.gui_scripts`));
    const links = pairs("metadata.project_urls").filter(([label]) => SOURCE_LABEL.test(label));
    return {
      name: lines("metadata.name").find((name) => /^[\w.-]+$/.test(name)),
      version: lines("metadata.version").find((version) => /^v?\d/.test(version)),
      requires: lines("options.python_requires")[0],
      binaries: [...entryPoints.map(([name]) => name), ...lines("options.scripts").map(nameOf)],
      urls: [...lines("metadata.url", "metadata.home_page"), ...links.map(([, url]) => url)],
    };
  },
};

/** The lines of each value, by `section.key`. Python's dialect continues a value on indented lines. */
function parseIni(text: string): Map<string, string[]> {
  const values = new Map<string, string[]>();
  let section = "";
  let value: string[] = [];
  for (const line of text.split("\n")) {
    const content = line.trim();
    if (content === "" || /^[#;]/.test(content)) continue;
    const divider = content.search(/[=:]/);
    if (/^\s/.test(line)) {
      value.push(content);
    } else if (content.startsWith("[")) {
      section = content.slice(1, content.indexOf("]"));
    } else if (divider > 0) {
      value = [content.slice(divider + 1).trim()];
      values.set(`${section}.${content.slice(0, divider).trim().toLowerCase().replaceAll("-", "_")}`, value);
    }
  }
  return values;
}
