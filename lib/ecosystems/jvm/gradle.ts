import { pathIn } from "../../repo/paths.ts";
import type { Repository } from "../../repo/repository.ts";
import { captures } from "../language.ts";
import { parseToml, tableOf, textOf } from "../manifest_reader.ts";

const DECLARED = /^\s*(?!test|jmh)(?:\w*(?:[aA]pi|[iI]mplementation)|compile(?:Only)?|runtimeOnly)[ (]+(\S+)/gm;

/** What a Gradle script spells out or takes from the version catalog, each as `group:artifact:version`. */
export function gradleDependencies({ read }: Pick<Repository, "read">, folder: string): string[] {
  const script = ["build.gradle", "build.gradle.kts"].map((name) => read(pathIn(folder, name))).join("\n");
  const catalog = parseToml(read("gradle/libs.versions.toml") ?? "");
  const libraries = new Map(
    Object.entries(tableOf(catalog.libraries)).map(([alias, entry]) => {
      const { module, group, name, version } = tableOf(entry);
      const number = textOf(version) ?? textOf(tableOf(catalog.versions)[String(tableOf(version).ref)]) ?? "";
      return [`libs.${alias.replace(/[-_]/g, ".")}`, textOf(entry) ?? `${module ?? `${group}:${name}`}:${number}`];
    }),
  );
  const named = captures(script, DECLARED).map((word) => word.replace(/["')]/g, ""))
    .map((word) => libraries.get(word) ?? word).filter((word) => /^[\w.-]+:[\w.-]+:[\w.-]+$/.test(word));
  // Its plugin adds this, and the sources do not compile without it.
  return /\blombok\b/.test(script) ? ["org.projectlombok:lombok:RELEASE", ...named] : named;
}
