/** The tasks and scripts that a command asks the repository for. */
import { posix } from "node:path";
import { codeWordsOf } from "../docs/code_words.ts";
import { textOf } from "../docs/navigation.ts";
import { hasRole } from "../ecosystems/roles.ts";
import type { LineSite, UnknownWord } from "../ecosystems/toolkit.ts";
import { TOOLKITS } from "../ecosystems/toolkits.ts";
import { isUsageWord } from "../plan/placeholders.ts";
import { nearest } from "../repo/nearest.ts";
import type { Repository } from "../repo/repository.ts";
import type { Call } from "../shell/command.ts";
import { operands, tidyPath } from "../shell/operands.ts";
import { hasFileEndingIn } from "./reference.ts";

type Unknown = UnknownWord | undefined;

const TASK_FILES: ReadonlyMap<string, RegExp> = new Map([
  ["just", /justfile$/i],
  ...TOOLKITS.flatMap(({ taskFiles = {} }) => Object.entries(taskFiles)),
]);

export function unknownTask(call: Call, place: LineSite): Unknown {
  return TOOLKITS.map(({ unknownWord }) => unknownWord?.(call, place)).find(Boolean) ??
    (place.folder === undefined
      ? undefined
      : withoutTaskFile(call, place.repository) ?? unknownTarget(call, place.repository));
}

/** A task runner that the project has given up. */
function withoutTaskFile({ program }: Call, repository: Repository): Unknown {
  const pattern = TASK_FILES.get(program);
  if (!pattern || repository.files.values().some((path) => pattern.test(posix.basename(path)))) return undefined;
  const isSetUpElsewhere = codeWordsOf(repository)?.words.has(program) !== false;
  return isSetUpElsewhere ? undefined : { word: program, detail: `the repository has no file of tasks for ${program}` };
}

function unknownTarget(call: Call, { files, read }: Repository): Unknown {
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

export function unknownFile(call: Call, { folder, repository }: LineSite): Unknown {
  if (folder === undefined) return undefined;
  const requirements = call.args.filter((_, at) =>
    call.args[at - 1]?.value === "-r" && (hasRole("packageManager", call) || hasRole("interpreter", call))
  );
  const word = [call.program, ...requirements.map(({ value }) => value)]
    .filter((path) => /^(?:\.\/)?(?:(?:scripts?|tools)\/[\w./-]+|[\w/-]+\.txt)$|^\.\/[\w-]+\.sh$/.test(path))
    .map(tidyPath).find((path) => !repository.folders.has(path) && !hasFileEndingIn(path, repository));
  if (!word) return undefined;
  const stem = (path: string) => posix.parse(path).name.replace(/[-_]/g, "");
  const meant = repository.files.values().find((known) => stem(known) === stem(word));
  // A script in the root may be one that a build makes, or that the reader writes.
  return meant || !/^[^/]+\.sh$/.test(word) ? { word, detail: `the repository has no ${word}`, meant } : undefined;
}
