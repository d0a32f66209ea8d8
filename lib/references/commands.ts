import { codeWordsOf } from "../docs/code_words.ts";
import type { Block } from "../docs/document.ts";
import { parseOrEmpty } from "../ecosystems/manifest_reader.ts";
import { hasRole } from "../ecosystems/roles.ts";
import type { LineSite, UnknownWord } from "../ecosystems/toolkit.ts";
import { TOOLKITS } from "../ecosystems/toolkits.ts";
import { isUsageWord } from "../plan/placeholders.ts";
import type { Command } from "../shell/command.ts";
import { posix } from "node:path";
import { textOf } from "../docs/navigation.ts";
import { nearest } from "../repo/nearest.ts";
import type { Repository } from "../repo/repository.ts";
import type { Call } from "../shell/command.ts";
import { operands, tidyPath } from "../shell/operands.ts";
import { parseCommand } from "../shell/parse.ts";
import { misspeltProgram } from "./programs.ts";
import { currentPassages, isAboutCheckout, type ReferenceCheck, unknownIn } from "./reference.ts";

type Unknown = UnknownWord | undefined;

const TASK_FILES: ReadonlyMap<string, RegExp> = new Map([
  ["just", /justfile$/i],
  ...TOOLKITS.flatMap(({ taskFiles = {} }) => Object.entries(taskFiles)),
]);
const LEAVES_CHECKOUT = /\b(?:clone|cd|init|new|create)\b/;

/** Lines that were not run, and commands in the prose, still name programs, tasks and files, which the repository can confirm. */
export const commandReferences: ReferenceCheck = (page, plan) => {
  const { repository, binaries } = plan;
  const { steps, document, folder } = page;
  const placeOf = (part: Pick<Block, "headings">, text: string): LineSite => ({
    repository,
    folder: isAboutCheckout(part, page) && !LEAVES_CHECKOUT.test(text) ? folder : undefined,
  });
  const slip = (call: Call) => misspeltProgram(call, page, plan);
  const others = ({ calls }: Command) => calls.filter(({ program }) => !binaries.includes(program));
  const inBlocks = steps.flatMap(({ block, lines }) =>
    lines.flatMap(({ command, skip }) => {
      const body = command.calls.map(brokenBody).find(Boolean);
      if (body) return { ...unknownIn(block, "", body, undefined, command.line), reason: "syntax" as const };
      if (!skip || skip.reason === "directive" || command.guess && block.language === "") return [];
      const place = placeOf(block, block.lines.join(" "));
      const unknown = others(command).map((call) =>
        slip(call) ??
          (skip.reason === "development" && !command.guess ? task(call, place) ?? file(call, place) : undefined)
      ).find(Boolean);
      return unknown ? unknownIn(block, unknown.word, unknown.detail, unknown.meant, command.line) : [];
    })
  );
  const inProse = currentPassages(document).flatMap((passage) =>
    passage.spans.filter(({ text }) => /^[a-z][\w-]+ [\w-]/.test(text)).flatMap(({ text, line }) => {
      const place = placeOf(passage, passage.text);
      const unknown = others(parseCommand(text, line)).map((call) => slip(call) ?? task(call, place)).find(
        Boolean,
      );
      // A sentence may be about another folder or project, or say that there is no such task.
      const isSure = unknown?.meant !== undefined ||
        !/\b(?:no|not|your|in the|from the|yet|director|folder)/i.test(passage.text);
      return unknown && isSure
        ? unknownIn({ doc: passage.doc, line, lines: [text] }, unknown.word, unknown.detail, unknown.meant)
        : [];
    })
  );
  return [...inBlocks, ...inProse];
};

function task(call: Call, place: LineSite): Unknown {
  return TOOLKITS.map(({ unknownWord }) => unknownWord?.(call, place)).find(Boolean) ??
    (place.folder === undefined
      ? undefined
      : withoutTaskFile(call, place.repository) ?? target(call, place.repository));
}

/** A request that is never sent, for want of its server, still has to hold the JSON that it says it does. */
function brokenBody({ program, args }: Call): string | undefined {
  const words = program === "curl" ? args.map(({ value }) => value) : [];
  const isJson = words.some((word) => word === "--json" || /^content-type: ?application\/json/i.test(word));
  const body = words.find((word, at) => /^(?:-d|--data[\w-]*|--json)$/.test(words[at - 1]) && /^\{\s*"/.test(word));
  if (!isJson || !body || /\.\.\.|…|[$<#]|\{\{| \/\//.test(body)) return undefined;
  return Object.keys(parseOrEmpty(body, JSON.parse)).length > 0 ? undefined : "the request's body is not JSON";
}

/** A task runner that the project has given up. */
function withoutTaskFile({ program }: Call, repository: Repository): Unknown {
  const pattern = TASK_FILES.get(program);
  if (!pattern || repository.files.values().some((path) => pattern.test(posix.basename(path)))) return undefined;
  const isSetUpElsewhere = codeWordsOf(repository)?.words.has(program) !== false;
  return isSetUpElsewhere ? undefined : { word: program, detail: `the repository has no file of tasks for ${program}` };
}

function target(call: Call, { files, read }: Repository): Unknown {
  if (
    call.program !== "make" || call.args.some(({ value }) => value.startsWith("-")) || !files.has("Makefile") ||
    files.has("CMakeLists.txt")
  ) {
    return undefined;
  }
  const text = [...files].filter((path) => /(?:makefile[\w.]*|\.mk)$/i.test(path)).map((path) => textOf(path, read))
    .join("\n");
  if (/^[^\s#=:]*[%$][^=\n]*:(?!=)|^-?include /m.test(text)) return undefined;
  const targets: string[] = text.match(/[\w./-]+/g) ?? [];
  const word = operands(call).find((name) =>
    /^[a-z][\w-]+$/.test(name) && !targets.includes(name) && !isUsageWord(name)
  );
  return word
    ? { word, detail: `no Makefile has the target ${word}`, meant: nearest(word, text.match(/^[\w-]+(?=:)/gm) ?? []) }
    : undefined;
}

function file(call: Call, { folder, repository: { files, folders } }: LineSite): Unknown {
  if (folder === undefined) return undefined;
  const requirements = call.args.filter((_, at) =>
    call.args[at - 1]?.value === "-r" && (hasRole("packageManager", call) || hasRole("interpreter", call))
  );
  const word = [call.program, ...requirements.map(({ value }) => value)].map(tidyPath)
    .find((path) =>
      /^(?:scripts?|tools)\/[\w./-]+$|^[\w/-]+\.txt$/.test(path) && !folders.has(path) &&
      ![...files].some((known) => `/${known}`.endsWith(`/${path}`))
    );
  const meant = word && [...files].find((known) => posix.parse(known).name === posix.parse(word).name);
  return word ? { word, detail: `the repository has no ${word}`, meant } : undefined;
}
