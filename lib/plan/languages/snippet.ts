import { posix } from "node:path";
import type { Block } from "../../docs/document.ts";
import type { Language } from "../../ecosystems/language.ts";
import { hasRole } from "../../ecosystems/roles.ts";
import type { Command } from "../../shell/command.ts";
import { type LinePlanner, substituted } from "../line.ts";
import type { ShellLine, ShownFile, Snippet } from "../plan.ts";
import type { Project } from "../project.ts";
import { isForContributors } from "../rules/development.ts";
import { importsProject, languageOf } from "./mod.ts";

export interface SnippetPlace {
  readonly block: Block;
  /** That of the page's last snippet. */
  readonly lastLanguage?: Language;
  /** The file that the block shows, if it does. */
  readonly file?: ShownFile;
  /** The document's shell lines. */
  readonly commands: readonly Command[];
  readonly project: Project;
}

/** A block of code as one line of the plan. Undefined for any other block, and for a file that has another use. */
export function planSnippet(place: SnippetPlace, planLine: LinePlanner): Snippet | undefined {
  const { block, file, commands, project } = place;
  const named = languageOf(block);
  const language = named ?? (place.lastLanguage?.continues?.(block) ? place.lastLanguage : undefined);
  const text = block.lines.join("\n");
  if (!language || block.directives.output || /^output|^result/i.test(block.title ?? "")) return undefined;
  if (block.lines.every((line) => /^\s*(?:$|#|\/\/)/.test(line))) return undefined;
  if (
    file && (file.part !== "whole" || isUsed(file, commands) || !importsProject(text, language, project.repository))
  ) return undefined;

  const { line, endLine } = block;
  const command: Command = {
    line,
    endLine,
    text,
    prompted: false,
    comment: "",
    calls: [],
    reads: [],
    defines: [],
    background: false,
  };
  const usesProject = importsProject(text, language, project.repository);
  const assumption = named ? language.assumption?.(text) : `this unlabelled block is ${language.name}`;
  const planned = planLine({
    command,
    block,
    siblings: [command],
    project,
  }, [
    () => isForContributors(block) ? { reason: "development", detail: "in a section for contributors" } : undefined,
    () => language.skip?.(text, block, usesProject),
  ]);
  const { substitutions } = project.repository.config.examples;
  const run = substituted(text, substitutions);
  return {
    ...withoutShellFields(planned),
    run,
    language: language.name,
    usesProject: usesProject || undefined,
    assumptions: assumption ? [assumption] : undefined,
  };
}

function isUsed(file: ShownFile, commands: readonly Command[]): boolean {
  const { name, base } = posix.parse(file.path);
  return commands.some(({ line, calls }) =>
    line > file.line &&
    calls.some((call) =>
      hasRole("runsFolder", call) ||
      [call.program, ...call.args.map(({ value }) => value)]
        .some((word) => [name, base].includes(posix.basename(word).split(":")[0]))
    )
  );
}

function withoutShellFields(line: ShellLine): Omit<Snippet, "language"> {
  const { terminal: _terminal, answers: _answers, hasInnerPrompt: _prompt, httpStatus: _status, ...rest } = line;
  return { ...rest, visits: undefined };
}
