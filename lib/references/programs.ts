import { codeWordsOf } from "../docs/code_words.ts";
import type { Document } from "../docs/document.ts";
import type { UnknownWord } from "../ecosystems/toolkit.ts";
import type { DocumentPlan, RepositoryPlan } from "../plan/plan.ts";
import { remembered } from "../remembered.ts";
import { edits } from "../repo/nearest.ts";
import type { Call } from "../shell/command.ts";
import { operands } from "../shell/operands.ts";
import { isWellKnown, swapsOf, wellKnownLike } from "../shell/well_known.ts";

const wellKnownOn = remembered(({ blocks }: Document): string[] =>
  [...new Set(blocks.flatMap(({ lines }) => lines).flatMap((text) => text.match(/[a-z][\w-]+/) ?? []))].filter(
    isWellKnown,
  )
);

/** A program that is one slip from the project's own, or from a well-known one. */
export function misspeltProgram(
  call: Call,
  { document }: DocumentPlan,
  { binaries, repository }: RepositoryPlan,
): UnknownWord | undefined {
  const { program } = call;
  if (isWellKnown(program)) return undefined;
  const isNear = (name: string) => name[0] === program[0] && edits(name, program) === 1;
  // Some other package managers are one letter from these two.
  const installer = operands(call)[0] === "install" && program.length === 3 && !/^(?:pie|pio|nim|nvm)$/.test(program) &&
    ["pip", "npm"].find(isNear);
  // Siblings such as `pip3` and `poetryx` differ in their last letter.
  const inUse = program.length > 5 && /^[a-z-]+$/.test(program) &&
    [...binaries, ...wellKnownOn(document)].find((name) => isNear(name) && name.at(-1) === program.at(-1));
  const meant = wellKnownLike(program) ?? swapsOf(program).find((name) => name.length > 3 && binaries.includes(name)) ??
    (installer || inUse && codeWordsOf(repository)?.words.has(program) === false && inUse);
  return meant ? { word: program, detail: `there is no program ${program}`, meant } : undefined;
}
