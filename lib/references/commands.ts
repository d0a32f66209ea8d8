import type { Block } from "../docs/document.ts";
import type { LineSite } from "../ecosystems/toolkit.ts";
import type { Call, Command } from "../shell/command.ts";
import { parseCommand } from "../shell/parse.ts";
import { misspeltProgram } from "./programs.ts";
import { currentPassages, isAboutCheckout, type ReferenceCheck, unknownIn } from "./reference.ts";
import { unknownFile, unknownTask } from "./tasks.ts";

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
      if (!skip || skip.reason === "directive" || command.guess && block.language === "") return [];
      const place = placeOf(block, block.lines.join(" "));
      const unknown = others(command).map((call) =>
        slip(call) ??
          (skip.reason === "development" && !command.guess
            ? unknownTask(call, place) ?? unknownFile(call, place)
            : undefined)
      ).find(Boolean);
      return unknown ? unknownIn(block, unknown.word, unknown.detail, unknown.meant, command.line) : [];
    })
  );
  const inProse = currentPassages(document).flatMap((passage) =>
    passage.spans.filter(({ text }) => /^[a-z][\w-]+ [\w-]/.test(text)).flatMap(({ text, line }) => {
      const place = placeOf(passage, passage.text);
      const unknown = others(parseCommand(text, line)).map((call) => slip(call) ?? unknownTask(call, place)).find(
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
