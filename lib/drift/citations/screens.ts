import type { Block } from "../../docs/document.ts";
import { flagName, flagsIn, typographicFlag } from "../../shell/flag_words.ts";
import type { Cited, Listing, Mention } from "./citation.ts";
import { isUncertain, saysNotCurrent } from "../context.ts";
import { readSubcommands } from "../help/commands.ts";
import { readOption } from "../help/options.ts";
import { unframed } from "../help/screen.ts";

/** The entries of the help screens in a block, outside the lines `taken` by commands. Each usage line starts a screen. */
export function pastedHelp(block: Block, taken: ReadonlySet<number>, own: ReadonlySet<string>): Listing[] {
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

/** The long flags in a block's comments, and in the running text of a help screen. */
export function remarks(block: Block, taken: ReadonlySet<number>, isHelp: boolean): Mention[] {
  return block.lines.flatMap((text, index) => {
    const line = block.line + index;
    if (taken.has(line) || !(isHelp || /^\s*# /.test(text)) || saysNotCurrent(text)) return [];
    return flagsIn(text).filter((word) => word.length > 4)
      .map((word) => ({ doc: block.doc, line, word, text, doubtful: true, titles: [] }));
  });
}
