import { xmlField } from "../xml_field.ts";
import type { ManifestReader } from "../manifest_reader.ts";

export const csproj: ManifestReader = {
  toolchain: "dotnet",
  read(text, folder, source) {
    const field = (name: string) => xmlField(text, name);
    if (/Microsoft\.NET\.Test\.Sdk|BenchmarkDotNet/.test(text)) return undefined;
    if (!text.includes("<Project")) return {};
    const isTool = field("PackAsTool") === "true";
    // An app is built and run, and nothing installs it by name.
    if (
      !isTool && (field("IsPackable") === "false" || /Exe$/.test(field("OutputType") ?? "") || /Sdk\.Web/.test(text))
    ) return {};
    const assembly = field("AssemblyName") ??
      source.filesIn(folder).find((name) => name.endsWith(".csproj"))!.replace(/\.csproj$/, "");
    return {
      name: field("PackageId") ?? assembly,
      version: field("Version"),
      binaries: isTool ? [field("ToolCommandName") ?? assembly] : [],
      urls: [field("RepositoryUrl"), field("PackageProjectUrl")],
    };
  },
};
