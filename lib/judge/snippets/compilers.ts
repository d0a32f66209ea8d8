import type { Language } from "../../ecosystems/language.ts";
import { ownModules } from "../../plan/languages/mod.ts";
import type { Repository } from "../../repo/repository.ts";
import type { Raised } from "./report.ts";

/** A missing package or name comes first, as the rest may follow from it. */
const FIRST: readonly Raised["kind"][] = [
  "syntax",
  "module",
  "export",
  "name",
  "member",
  "signature",
  "other",
  "unused",
];

/** The error that explains a failed build. */
export function compilerError(output: string, language: Language, repository: Repository): Raised | undefined {
  const errors = language.compilerErrors?.(output, ownModules(language, repository)) ?? [];
  return FIRST.flatMap((kind) => errors.find((error) => error.kind === kind) ?? [])[0];
}
