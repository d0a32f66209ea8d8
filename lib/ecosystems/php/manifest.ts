import { type ManifestReader, parseOrEmpty, textOf } from "../manifest_reader.ts";

export const composerJson: ManifestReader = {
  toolchain: "php",
  read(text) {
    const manifest = parseOrEmpty(text, JSON.parse);
    return { name: textOf(manifest.name), urls: [textOf(manifest.homepage)] };
  },
};
