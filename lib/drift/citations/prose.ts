import type { Passage } from "../../docs/document.ts";
import type { DocumentPlan } from "../../plan/plan.ts";
import { flagName, flagsIn, isCommandWord, typographicFlag, wholeWord } from "../../shell/flag_words.ts";
import { parseCommand } from "../../shell/parse.ts";
import { type Citations, type Cited, type Invocation, joinCitations, type Listing, type Mention } from "./citation.ts";
import {
  isAboutAnotherTime,
  isUncertain,
  isWellKnownProgram,
  saysNotCurrent,
  sentenceAt,
  speaksOfOthers,
} from "../context.ts";
import { fromCall, fromSynopsis, type Source } from "../invocation.ts";

/** Inline code, or a flag in plain text. */
const PIECE = /`([^`]{1,1000})`|(?<![^\s(,/|])--?[A-Za-z][\w-]*/g;
const CALLS_IT_A_FLAG = /\b(?:flags?|options?|switch(?:es)?|arguments?|parameters?)\b/i;
const TELLS_TO_USE_IT = /\b(?:use|used|using|pass(?:ing)?|add(?:ing)?|with|specify(?:ing)?|set|give|supply|via|run)\b/i;

interface Piece {
  readonly text: string;
  readonly line: number;
  readonly offset: number;
  readonly code: boolean;
  /** It opens a row, an item or a heading, as the names of an entry do. */
  readonly leads: boolean;
}

/** What a document's headings, paragraphs, lists and tables cite. */
export function citeProse(plan: DocumentPlan, own: ReadonlySet<string>): Citations {
  const passages = plan.document.passages.filter(({ skipped, doc, headings, kind, text, header }) =>
    !skipped && !isAboutAnotherTime(doc, kind === "heading" ? [...headings, text] : headings) &&
    !header?.some(saysNotCurrent)
  );
  const elsewhere = sectionsOfOtherPrograms(plan, own);
  const read = passages.map((passage) => ({
    passage,
    ...citePassage(passage, own, elsewhere.has(passage.headings.join("\n"))),
  }));
  const groups = Map.groupBy(read, ({ passage }) => groupOf(passage));
  const listings = [...groups.values()].flatMap((group): Listing[] => {
    const titles = titlesOf(group[0].passage);
    return [
      { of: "flags", titles, entries: group.flatMap(({ flags }) => flags) },
      { of: "subcommands", titles, entries: group.flatMap(({ subcommands }) => subcommands) },
    ];
  });
  return joinCitations([...read, { listings }]);
}

function titlesOf({ headings, kind, text }: Passage): string[] {
  return (kind === "heading" && headings.at(-1) === text ? headings.slice(0, -1) : headings).toReversed();
}

function groupOf(passage: Passage): string {
  return [passage.doc, passage.kind, ...passage.header ?? [], ...titlesOf(passage)].join("\n");
}

/** Sections whose commands all run other programs. */
function sectionsOfOtherPrograms(plan: DocumentPlan, own: ReadonlySet<string>): Set<string> {
  const sections = Map.groupBy(plan.document.blocks, ({ headings }) => headings.join("\n"));
  const names = [...own].map(wholeWord);
  return new Set(
    [...sections].filter(([, blocks]) => {
      const lines = blocks.flatMap(({ lines }) => lines);
      return lines.some((line) => /^\S+ .*-\w|^\W*\.\//.test(line)) &&
        !lines.some((line) => names.some((name) => name.test(line)));
    }).map(([key]) => key),
  );
}

function citePassage(passage: Passage, own: ReadonlySet<string>, amongOthers: boolean) {
  const invocations: Invocation[] = [], mentions: Mention[] = [], flags: Cited[] = [], subcommands: Cited[] = [];
  const { doc, headings } = passage;
  const titles = titlesOf(passage);
  const pieces = piecesOf(passage);
  const [firstLine] = passage.text.split("\n");
  const retired = /\b(?:deprecated|removed in)\b/i.test(passage.text);
  const foreign = amongOthers || pieces.some((piece) => runsAnotherProgram(piece, own)) ||
    speaksOfOthers(passage.text, [doc, ...titles.slice(0, -1), ...passage.header ?? []], own);

  for (const piece of pieces) {
    const sentence = sentenceAt(passage.text, piece.offset);
    if (saysNotCurrent(sentence) || (piece.leads && retired)) continue;
    const source = { doc, text: piece.text, doubtful: isUncertain(sentence, doc, headings) };
    const [first] = piece.text.split(/\s/);
    const cite = (word: string): Cited => ({ ...source, line: piece.line, word });

    if (/^\[?-/.test(first) || typographicFlag(first)) {
      const cited = flagsOf(piece).map(cite);
      const introduced = CALLS_IT_A_FLAG.test(sentence) || (first.startsWith("--") && TELLS_TO_USE_IT.test(sentence));
      const namesProject = () => [...own].some((name) => wholeWord(name).test(sentence.toLowerCase()));
      const doubtful = source.doubtful || foreign || !introduced || !piece.code && !namesProject();
      if (piece.leads) flags.push(...cited.map((entry) => ({ ...entry, text: firstLine })));
      if (piece.code || first.startsWith("--")) mentions.push(...cited.map((one) => ({ ...one, doubtful, titles })));
    } else {
      invocations.push(...invocationsOf(piece, source, own));
      if (piece.leads && isCommandWord(first) && !own.has(first)) subcommands.push(cite(first));
    }
  }
  return { invocations, mentions, flags, subcommands };
}

function piecesOf({ text, line, endLine, kind, spans }: Passage): Piece[] {
  const pieces: Piece[] = [];
  let end = 0, row = line, leads = true, nextSpan = 0;
  for (const match of text.matchAll(PIECE)) {
    const between = text.slice(end, match.index);
    const code = match[1] !== undefined;
    // Between an entry's names stand only separators and values; a table may give short and long a column each.
    leads &&= /^(?:[\s,/|()*=]|or\b|<[^<>]*>|\[[^[\]]*\]|[A-Z_]+\b)*$/.test(between.slice(0, 80)) &&
      (pieces.length === 0 ? !/\w/.test(between) : /^`?-/.test(match[0]));
    row += between.split("\n").length - 1;
    const span = code && spans[nextSpan]?.text.trim() === match[1].trim() ? spans[nextSpan++] : undefined;
    end = match.index + match[0].length;
    pieces.push({
      text: (match[1] ?? match[0]).trim().replaceAll("\n", " "),
      line: span?.line ?? Math.min(row, endLine),
      offset: match.index,
      code,
      leads: leads && (kind !== "paragraph" || /^[^\w`]*(?:$|[\n`:–—-])/.test(text.slice(end, end + 8))),
    });
    row += match[0].split("\n").length - 1;
  }
  return pieces;
}

/** The flags of `-e/--extension <x>` or `--a --b=1`. What follows a value may be a part of it, as in `-x rm -f`. */
function flagsOf({ text }: Piece): string[] {
  const flags: string[] = [];
  for (const word of text.replace(/^\[|\]$/g, "").split(/[\s,|]+|\/(?=-)/)) {
    const flag = word.startsWith("--[") ? flagsIn(word)[0] : flagName(word) ?? typographicFlag(word);
    if (flag) flags.push(flag);
    else if (!/^(?:<.*>|[A-Z_]+|or|\/|)$/.test(word)) break;
  }
  return flags;
}

function runsAnotherProgram({ text }: Piece, own: ReadonlySet<string>): boolean {
  const program = /^(?:\$ )?([\w./][\w./-]*) (?:.* )?--?[a-z]/i.exec(text)?.[1];
  return program !== undefined && !own.has(program);
}

function invocationsOf({ text, line }: Piece, source: Source, own: ReadonlySet<string>): Invocation[] {
  const [first, ...rest] = text.split(/\s+/);
  if (rest.length === 0) return [];
  if (![...own].some((name) => text.replaceAll("_", "-").includes(name.replaceAll("_", "-")))) {
    const implied = isCommandWord(first) && !isWellKnownProgram(first) && rest.some(flagName);
    return implied ? [{ words: [first, ...rest].map((word) => ({ ...source, line, word })) }] : [];
  }
  const command = /\s[[<({]/.test(text) ? undefined : parseCommand(text.replace(/^\$ /, ""), line);
  if (!command || command.syntaxError) return [fromSynopsis(line, source, own) ?? []].flat();
  return command.calls.flatMap((call) => fromCall(call, source, own) ?? []);
}
