import type { Block } from "../../docs/document.ts";
import type { Language } from "../../ecosystems/language.ts";
import { importsProject, languageNamed } from "../../plan/languages/mod.ts";
import type { Snippet } from "../../plan/plan.ts";
import { looksLikeFile, tidyPath } from "../../shell/operands.ts";
import type { Case, Verdict } from "../case.ts";
import { compilerError } from "./compilers.ts";
import { stringsIn } from "./excerpt.ts";
import type { Doubt, Past } from "./past.ts";
import { type Raised, type SnippetReport, splitReport } from "./report.ts";

/** A snippet as it is handed to the shell: `run` is the command that runs `code`. */
export interface SnippetLine extends Snippet {
  readonly code: string;
  readonly past: Past;
  /** The project's package came from a documented install, so that a reader has exactly this. */
  readonly installed: boolean;
}

export interface SnippetCase extends Case {
  readonly line: SnippetLine;
  readonly block: Block;
  readonly language: Language;
  readonly report: SnippetReport;
  /** It uses the project, itself or through an earlier snippet. */
  readonly fromProject: boolean;
  readonly doubt?: Doubt;
}

export type RaisedCase = SnippetCase & { readonly error: Raised };

/** Recognises one kind of error. */
export type Explanation = (raised: RaisedCase) => Verdict | undefined;

export function snippetCase(found: Pick<Case, "line" | "block" | "evidence" | "setting">) {
  const line = found.line as SnippetLine;
  const block = found.block!;
  const { repository } = found.setting.plan;
  const language = languageNamed(line.language)!;
  const { report, evidence } = splitReport(found.evidence);
  const error = report.end === "unbuilt" ? compilerError(evidence.output, language, repository) : report.error;
  const [guess] = report.guessed ?? [];
  const code = [block.directives.setUp ?? [], line.code].flat().join("\n");
  const fromProject = importsProject(code, language, repository) || line.past.reachesProject(report.uses ?? []) ||
    repository.manifests.length === 0 && language.toolchain !== "base" || guess !== undefined;
  // A module is surely the one meant, but another package may have a class of the same name.
  const assumed = guess ?? report.standard?.find((name) => /^[A-Z]/.test(name) && error !== undefined);
  const file = readersFile(line.code, language, found);
  const doubt = file ? { on: `${file}, the reader's own file` } : line.past.doubtAbout(report, block) ??
    (assumed ? { on: `${assumed}, which no snippet defines` } : undefined);
  return { line, block, language, evidence, report: { ...report, error }, fromProject, doubt };
}

/** A file that the code names, and that neither the repository nor the document provides. */
function readersFile(code: string, language: Language, { setting }: Pick<Case, "setting">): string | undefined {
  const { plan: { repository }, document } = setting;
  const imported = language.imports(code);
  const isProvided = (path: string) =>
    [path, `${document.folder}/${path}`].some((known) =>
      repository.files.has(known) || repository.folders.has(known)
    ) ||
    document.steps.some(({ files }) => files.some((file) => tidyPath(file.path) === path));
  return stringsIn(code).find((text) =>
    /^[\w~./*-]+\.[A-Za-z]\w{0,7}$|^(?:~|\.\.?)\/[\w./-]+$/.test(text) && looksLikeFile(text) &&
    !/\.(?:com|org|net|io)$/.test(text) && !imported.some((name) =>
      text.endsWith(name) && /^[./]*$/.test(text.slice(0, -name.length))
    ) && !isProvided(tidyPath(text))
  );
}
