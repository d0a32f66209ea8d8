import { isOwnFolder, isReadme } from "../docs/conventions.ts";
import type { Block } from "../docs/document.ts";
import { isAboutAnotherTime, saysNotCurrent } from "../drift/context.ts";
import { hasRole } from "../ecosystems/roles.ts";
import type { LineSite, UnknownWord } from "../ecosystems/toolkit.ts";
import { TOOLKITS } from "../ecosystems/toolkits.ts";
import { isUsageWord } from "../plan/placeholders.ts";
import type { Command } from "../shell/command.ts";
import { posix } from "node:path";
import { textOf } from "../docs/navigation.ts";
import { isForContributors } from "../plan/rules/development.ts";
import { edits, nearest } from "../repo/nearest.ts";
import type { Repository } from "../repo/repository.ts";
import type { Call } from "../shell/command.ts";
import { operands, tidyPath } from "../shell/operands.ts";
import { parseCommand } from "../shell/parse.ts";
import { isWellKnown, wellKnownLike } from "../shell/well_known.ts";
import { type ReferenceCheck, unknownIn } from "./reference.ts";

type Unknown = UnknownWord | undefined;

const CONTRIBUTORS_PAGE = /(?:^|\/)(?:contributing|hacking|develop(?:ment|ing))\.\w+$/i;
const LEAVES_CHECKOUT = /\b(?:clone|cd|init|new|create)\b/;

/** Lines that were not run, and commands in the prose, still name programs, tasks and files, which the repository can confirm. */
export const commandReferences: ReferenceCheck = ({ steps, document, folder }, { repository, binaries }) => {
  // Elsewhere a line may be about the reader's own project.
  const placeOf = (part: Pick<Block, "headings">, text: string): LineSite => {
    const isInCheckout = isForContributors(part) || CONTRIBUTORS_PAGE.test(document.path) || folder !== "" &&
        !isOwnFolder(folder) && isReadme(document.path);
    return { repository, folder: isInCheckout && !LEAVES_CHECKOUT.test(text) ? folder : undefined };
  };
  const others = ({ calls }: Command) => calls.filter(({ program }) => !binaries.includes(program));
  const inBlocks = steps.flatMap(({ block, lines }) =>
    lines.flatMap(({ command, skip }) => {
      if (skip?.reason !== "development" || command.guess) return [];
      const place = placeOf(block, block.lines.join(" "));
      const unknown = others(command).map((call) =>
        slip(call) ?? task(call, place) ?? (place.folder === undefined ? undefined : file(call, repository))
      ).find(Boolean);
      return unknown ? unknownIn(block, unknown.word, unknown.detail, unknown.meant, command.line) : [];
    })
  );
  const inProse = document.passages.filter((passage) => passage.spans.length > 0 && !passage.skipped).flatMap((
    passage,
  ) =>
    passage.spans.filter(({ text }) => /^[a-z]\w+ [\w-]/.test(text)).flatMap(({ text, line }) => {
      const place = placeOf(passage, passage.text);
      const unknown = others(parseCommand(text, line)).map((call) => task(call, place)).find(Boolean);
      // A sentence may be about another folder or project, or say that there is no such task.
      const isSure = unknown?.meant !== undefined ||
        !/\b(?:no|not|your|in the|from the|yet|director|folder)/i.test(passage.text);
      return unknown && isSure && !saysNotCurrent(passage.text) && !isAboutAnotherTime(passage.doc, passage.headings)
        ? unknownIn({ doc: passage.doc, line, lines: [text] }, unknown.word, unknown.detail, unknown.meant)
        : [];
    })
  );
  return [...inBlocks, ...inProse];
};

function task(call: Call, place: LineSite): Unknown {
  return TOOLKITS.map(({ unknownWord }) => unknownWord?.(call, place)).find(Boolean) ??
    (place.folder === undefined ? undefined : target(call, place.repository));
}

function slip(call: Call): Unknown {
  const { program } = call;
  if (isWellKnown(program)) return undefined;
  const installer = operands(call)[0] === "install" && program.length === 3 &&
    ["pip", "npm"].find((name) => edits(name, program) === 1 && name[0] === program[0]);
  const meant = wellKnownLike(program) ?? installer;
  return meant ? { word: program, detail: `there is no program ${program}`, meant } : undefined;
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

function file(call: Call, { files, folders }: Repository): Unknown {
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
