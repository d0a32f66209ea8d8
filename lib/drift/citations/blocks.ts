import type { Block } from "../../docs/document.ts";
import { rejectionOfCommand, rejectionOfFlag } from "../../judge/rejection.ts";
import type { DocumentPlan, PlannedLine } from "../../plan/plan.ts";
import type { Command } from "../../shell/command.ts";
import { flagName } from "../../shell/flag_words.ts";
import { parseCommand } from "../../shell/parse.ts";
import { type Citations, type Cited, type Invocation, joinCitations } from "./citation.ts";
import { pastedHelp, remarks } from "./screens.ts";
import { isAboutAnotherTime, isUncertain, saysNotCurrent, sentenceAt } from "../context.ts";
import { fromCall, fromSynopsis } from "../invocation.ts";

const PLAIN_OR_SHELL =
  /^(?:|text|txt|plain(?:text)?|none|output|man|help|usage|console|terminal|(?:ba|z)?sh|shell(?:-?session)?|sh-session)$/;

/** What a document's blocks cite: command lines, whether they run or not, synopses and pasted help screens. */
export function citeBlocks(plan: DocumentPlan, own: ReadonlySet<string>): Citations {
  const planned = [
    ...plan.steps.flatMap(({ block, lines }) => lines.map((line) => ({ doc: block.doc, line }))),
    ...plan.installs.flatMap(({ doc, lines }) => lines.map((line) => ({ doc, line }))),
  ];
  const starts = new Map(planned.map(({ doc, line }) => [`${doc}:${line.command.line}`, line]));
  const synopses = new Set(plan.excluded.filter(({ reason }) => reason === "synopsis").map(({ line }) => line));

  return joinCitations(
    plan.document.blocks.filter(isCurrent).map((block) => {
      const lines = block.lines.flatMap((_, index) => starts.get(`${block.doc}:${block.line + index}`) ?? [])
        .map((line) => ({ ...line, command: withPlaceholdersAsWords(line.command) }));
      const doubtful = isUncertain(introduction(block), block.doc, block.headings);
      const commands = lines.filter(({ command, skip }) => command.calls.length > 0 && !isSketch(command, skip));
      const invocations = commands.flatMap((line) => citeCommand(line, block.doc, doubtful, own));
      if (!PLAIN_OR_SHELL.test(block.language) || block.directives.file) return { invocations };

      const taken = new Set(
        commands.filter(({ command }) => !command.calls[0].program.startsWith("-")).flatMap(({ command }) =>
          Array.from({ length: command.endLine - command.line + 1 }, (_, index) => command.line + index)
        ),
      );
      const script = /^(?:ba|z)?sh$/.test(block.language) && !lines.some(({ command }) => command.prompted);
      const sketched = new Set(lines.map(({ command }) => command.line));
      const rest = block.lines.flatMap((text, index) => {
        const line = block.line + index;
        const found = taken.has(line) ? undefined : fromSynopsis(line, { doc: block.doc, text, doubtful }, own);
        return found ? [{ ...found, shown: !script && !sketched.has(line) && !synopses.has(block.line) }] : [];
      });
      const listings = pastedHelp(block, taken, own);
      const isHelp = listings.some(({ entries }) => entries.length > 1);
      const mentions = isHelp || invocations.length > 0 ? remarks(block, taken, isHelp) : [];
      return { invocations: [...invocations, ...rest], listings, mentions };
    }),
  );
}

/** To bash, `<file> --flag` is two redirections. */
function withPlaceholdersAsWords(command: Command): Command {
  const text = command.text.replace(
    /<([A-Za-z](?:[\w ./:@-]{0,60}\w)?)>/g,
    (_, name) => `%${name.replaceAll(" ", "_")}%`,
  );
  if (text === command.text) return command;
  const { calls, syntaxError } = parseCommand(text, command.line);
  return { ...command, calls, syntaxError };
}

function isSketch(command: Command, skip: PlannedLine["skip"]): boolean {
  return command.syntaxError !== undefined || skip?.reason === "synopsis";
}

function introduction(block: Block): string {
  const paragraph = block.before.trimEnd().split("\n").at(-1) ?? "";
  return sentenceAt(paragraph, Math.max(0, paragraph.length - 2));
}

function isCurrent(block: Block): boolean {
  return !block.directives.nonzeroOk && !isAboutAnotherTime(block.doc, block.headings) &&
    !saysNotCurrent(introduction(block));
}

function citeCommand(planned: PlannedLine, doc: string, uncertain: boolean, own: ReadonlySet<string>): Invocation[] {
  const { command, skip } = planned;
  if (saysNotCurrent(command.comment)) return [];
  const doubtful = uncertain || skip?.reason === "other-platform" || isUncertain(command.comment, "", []);
  const shown = command.shown?.lines.join("\n");
  const isShownRefused = ({ word }: Cited) => {
    const flag = flagName(word);
    return (flag ? rejectionOfFlag(shown, flag) : rejectionOfCommand(shown, word)) !== undefined;
  };
  return command.calls.flatMap((call) => fromCall(call, { doc, text: command.text, doubtful }, own) ?? [])
    .filter(({ words }) => !words.some(isShownRefused));
}
