import { pathIn } from "../../repo/paths.ts";
import type { ManifestReader } from "../manifest_reader.ts";

/** A gem is described by the gemspec beside its Gemfile. A Gemfile alone is as often for a Jekyll site as for an app. */
export const gemfile: ManifestReader = {
  toolchain: "ruby",
  read(_text, folder, source) {
    const file = source.filesIn(folder).find((name) => name.endsWith(".gemspec"));
    if (!file) return source.has(pathIn(folder, "config.ru")) ? {} : undefined;
    const spec = source.text(pathIn(folder, file));
    const programs = /\.executables\b/.test(spec)
      ? source.filesIn(pathIn(folder, /\.bindir\s*=\s*["']exe/.test(spec) ? "exe" : "bin"))
      : [];
    return {
      name: spec.match(/\.name\s*=\s*["']([\w.-]+)/)?.[1] ?? file.replace(/\.gemspec$/, ""),
      binaries: programs.filter((name) => name !== "console" && name !== "setup"),
      urls: [spec.match(/\.homepage\s*=\s*["']([^"']+)/)?.[1]],
    };
  },
};
