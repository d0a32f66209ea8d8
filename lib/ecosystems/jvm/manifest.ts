import { xmlField } from "../xml_field.ts";
import { pathIn } from "../../repo/paths.ts";
import type { ManifestReader } from "../manifest_reader.ts";

export const pomXml: ManifestReader = {
  toolchain: "jvm",
  read(text) {
    const own = text.replace(/<parent>[^]*?<\/parent>/, "");
    const field = (name: string) => xmlField(own, name);
    const isRunnable = /<manifest>\s*(?:<\w+>[^<]*<\/\w+>\s*)*<mainClass>|ManifestResourceTransformer">\s*<mainClass>/
      .test(own);
    return {
      name: field("artifactId"),
      binaries: isRunnable ? [field("artifactId") ?? ""] : [],
      version: field("version"),
      requires: field("(?:maven.compiler.release|java.version)"),
      urls: [field("url")],
    };
  },
};

export const gradleBuild: ManifestReader = {
  toolchain: "jvm",
  read(_text, folder, source) {
    const settings = ["settings.gradle", "settings.gradle.kts"].map((name) => source.text(pathIn(folder, name))).join(
      "\n",
    );
    return { name: settings.match(/rootProject\.name\s*=\s*["']([\w.-]+)/)?.[1] };
  },
};
