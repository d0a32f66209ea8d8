import { posix } from "node:path";
import { textOf } from "../docs/navigation.ts";
import { isForContributors } from "../plan/rules/development.ts";
import { edits, nearest } from "../repo/nearest.ts";
import type { Repository } from "../repo/repository.ts";
import type { Call } from "../shell/command.ts";
import { operands, tidyPath } from "../shell/operands.ts";
import { isWellKnown, wellKnownLike } from "../shell/well_known.ts";
import { type ReferenceCheck, unknownIn } from "./reference.ts";

type Unknown = { word: string; detail: string; meant?: string } | undefined;

/** Lines that were not run still name programs, targets, scripts and files, which the repository can confirm. */
export const commandReferences: ReferenceCheck = ({ steps }, { repository, binaries }) =>
  steps.flatMap(({ block, lines }) =>
    lines.flatMap(({ command, skip }) => {
      if (skip?.reason !== "development" || command.guess) return [];
      // Elsewhere a line may be about the reader's own project.
      const isInCheckout = isForContributors(block) && !/\b(?:clone|cd|init|new|create)\b/.test(block.lines.join(" "));
      const unknown = command.calls.map((call) =>
        binaries.includes(call.program) ? undefined : slip(call) ??
          (isInCheckout ? target(call, repository) ?? script(call, repository) ?? file(call, repository) : undefined)
      ).find(Boolean);
      return unknown ? unknownIn(block, unknown.word, unknown.detail, unknown.meant, command.line) : [];
    })
  );

function slip(call: Call): Unknown {
  const { program } = call;
  if (isWellKnown(program)) return undefined;
  const installer = operands(call)[0] === "install" && program.length === 3 &&
    ["pip", "npm"].find((name) => edits(name, program) === 1 && name[0] === program[0]);
  const meant = wellKnownLike(program) ?? installer;
  return meant ? { word: program, detail: `there is no program ${program}`, meant } : undefined;
}

function target(call: Call, { files, read }: Repository): Unknown {
  if (call.program !== "make" || call.args.some(({ value }) => value.startsWith("-")) || !files.has("Makefile")) {
    return undefined;
  }
  const text = [...files].filter((path) => /(?:Makefile[\w.]*|\.mk)$/.test(path)).map((path) => textOf(path, read))
    .join("\n");
  if (/^[^\s#=:]*[%$][^=\n]*:(?!=)|^-?include /m.test(text)) return undefined;
  const targets: string[] = text.match(/[\w./-]+/g) ?? [];
  const word = operands(call).find((name) => /^[a-z][\w-]+$/.test(name) && !targets.includes(name));
  return word
    ? { word, detail: `no Makefile has the target ${word}`, meant: nearest(word, text.match(/^[\w-]+(?=:)/gm) ?? []) }
    : undefined;
}

function script(call: Call, { manifests }: Repository): Unknown {
  const [verb, word] = operands(call);
  const scripts = manifests.flatMap(({ scripts }) => scripts);
  if (
    call.program !== "npm" || verb !== "run" || !/^[\w:-]+$/.test(word ?? "") || scripts.length === 0 ||
    scripts.includes(word)
  ) return undefined;
  return { word, detail: `no package.json has the script ${word}`, meant: nearest(word, scripts) };
}

function file(call: Call, { files, folders }: Repository): Unknown {
  const requirements = call.args.filter((_, at) =>
    call.args[at - 1]?.value === "-r" && /^(?:pip|uv|python)/.test(call.program)
  );
  const word = [call.program, ...requirements.map(({ value }) => value)].map(tidyPath)
    .find((path) =>
      /^(?:scripts?|tools)\/[\w./-]+$|^[\w/-]+\.txt$/.test(path) && !folders.has(path) &&
      ![...files].some((known) => `/${known}`.endsWith(`/${path}`))
    );
  const meant = word && [...files].find((known) => posix.parse(known).name === posix.parse(word).name);
  return word ? { word, detail: `the repository has no ${word}`, meant } : undefined;
}
