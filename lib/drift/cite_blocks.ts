import type { Block } from "../docs/document.ts";
import type { DocumentPlan, PlannedLine } from "../plan/plan.ts";
import type { Command } from "../shell/command.ts";
import { parseCommand } from "../shell/parse.ts";
import { type Citations, type Cited, type Invocation, joinCitations, type Listing } from "./citation.ts";
import { isAboutAnotherTime, isUncertain, saysNotCurrent, sentenceAt } from "./context.ts";
import { flagName, typographicFlag } from "./flag_words.ts";
import { readSubcommands } from "./help_commands.ts";
import { readOption } from "./help_options.ts";
import { unframed } from "./help_screen.ts";
import { fromCall, fromSynopsis } from "./invocation.ts";
import { rejectionOfCommand, rejectionOfFlag } from "./rejection.ts";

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
      return { invocations: [...invocations, ...rest], listings: pastedHelp(block, taken, own) };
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
  const shown = command.shown && { code: 1, output: command.shown.lines.join("\n") };
  const isShownRefused = ({ word }: Cited) => {
    const flag = flagName(word);
    return shown !== undefined && (flag ? rejectionOfFlag(shown, flag) : rejectionOfCommand(shown, word)) !== undefined;
  };
  return command.calls.flatMap((call) => fromCall(call, { doc, text: command.text, doubtful }, own) ?? [])
    .filter(({ words }) => !words.some(isShownRefused));
}

/** Each usage line starts another screen. */
function pastedHelp(block: Block, taken: ReadonlySet<number>, own: ReadonlySet<string>): Listing[] {
  const lines = block.lines.map((text, index) => taken.has(block.line + index) ? "" : unframed(text));
  const starts = [...new Set([0, ...lines.flatMap((text, index) => /^\s*usage\b/i.test(text) ? [index] : [])])];
  return starts.flatMap((start, nth): Listing[] => {
    const screen = lines.slice(start, starts[nth + 1]);
    const titles = [screen.slice(0, 2).join(" "), ...block.headings.toReversed()];
    const cite = (word: string, row: number): Cited[] => {
      const text = screen[row].trim();
      const doubtful = isUncertain(text, block.doc, block.headings);
      return saysNotCurrent(text) ? [] : [{ doc: block.doc, line: block.line + start + row, word, text, doubtful }];
    };
    // Entries stand near the margin, and a description that wraps before a flag stands far from it.
    const margin = screen.find((text) => readOption(text))?.search(/\S/) ?? 0;
    const flags = screen.flatMap((text, row) => {
      if (screen[row - 1]?.endsWith("\\") || text.search(/\S/) > margin + 7) return [];
      const dashed = typographicFlag(text.trim().split(/[\s,]/)[0]);
      return (dashed ? [dashed] : readOption(text)?.names.filter(flagName) ?? []).flatMap((word) => cite(word, row));
    });
    const program = [...own].find((name) => titles[0].includes(name)) ?? "";
    const subcommands = readSubcommands(screen, [program]).filter(({ text }) => text !== "")
      .flatMap(({ name, row }) => cite(name, row));
    return [{ of: "flags", entries: flags, titles }, { of: "subcommands", entries: subcommands, titles }];
  });
}
