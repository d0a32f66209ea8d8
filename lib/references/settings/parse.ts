import { parse as parseToml, TomlError } from "smol-toml";
import type { Block } from "../../docs/document.ts";
import { parseOrEmpty } from "../../ecosystems/manifest_reader.ts";
import { parseDocument } from "../../repo/config/yaml.ts";

export interface Parsed {
  readonly value?: unknown;
  /** For TOML and YAML. Its line counts from 1 within the block. */
  readonly error?: { readonly message: string; readonly line: number };
}

/** Gives neither value nor error for a format with no one grammar, such as INI. */
export function parseSettings({ language, lines }: Pick<Block, "language" | "lines">): Parsed {
  const text = lines.join("\n");
  if (language === "json") return { value: parseOrEmpty(text, JSON.parse) };
  if (/^ya?ml$/.test(language)) {
    const document = parseDocument(text, { merge: true, logLevel: "error" });
    const [error] = document.errors;
    return error
      ? { error: { message: error.message.replace(/ at line \d[^]*/, ""), line: error.linePos?.[0].line ?? 1 } }
      : { value: parseOrEmpty(text, () => ({ whole: document.toJS() })).whole };
  }
  try {
    return language === "toml" ? { value: parseToml(text) } : {};
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    return {
      error: { message: error.message.split("\n")[0].replace(/^Invalid TOML document: /, ""), line: error.line },
    };
  }
}
