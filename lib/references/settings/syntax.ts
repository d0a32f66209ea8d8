/** A block of settings must parse. */
import { codeWordsOf } from "../../docs/code_words.ts";
import type { Block } from "../../docs/document.ts";
import { parseOrEmpty } from "../../ecosystems/manifest_reader.ts";
import { slipByRepair } from "../../ecosystems/syntax_slips.ts";
import type { Finding } from "../../judge/result.ts";
import { languageNamed } from "../../plan/languages/mod.ts";
import { ELIDED } from "../../plan/merge_file.ts";
import type { RepositoryPlan } from "../../plan/plan.ts";
import { leadIn } from "../../plan/prose.ts";
import { badSettings, isShownAsWrong } from "../reference.ts";
import { filesNamedFor, isProjects, isSketch } from "./blocks.ts";
import { parseSettings } from "./parse.ts";

const LENIENT_JSON = /json5|jsonc|json-comments|hjson|cosmiconfig|tsconfig|lilconfig/i;

export async function syntaxFault(block: Block, plan: RepositoryPlan): Promise<Finding | undefined> {
  if (isShownAsWrong(block)) return undefined;
  const isFile = isProjects(block, plan) || !isSample(block, plan);
  return (isFile ? brokenJson(block, plan) ?? brokenSyntax(block) : undefined) ?? await missingComma(block);
}

/** What is no file is mostly output, loosely written. And a parser's own manual shows what it refuses. */
function isSample(block: Block, { repository }: RepositoryPlan): boolean {
  const format = block.language.replace("yml", "yaml");
  const outermost = block.lines.filter((text) => /^[^\s#]/.test(text));
  const isFile = format === "json"
    ? filesNamedFor(block).includes("package.json")
    : format === "toml"
    ? outermost.some((text) => text.startsWith("["))
    : /^\S/.test(block.lines[0]) && outermost.every((text) => /^(?:-|\S+:(?: |$))/.test(text));
  return !isFile || repository.name.toLowerCase().includes(format);
}

function brokenJson(block: Block, { repository }: RepositoryPlan): Finding | undefined {
  const text = block.lines.join("\n").trim();
  const isWhole = /^\{[^]*\}$/.test(text) && !block.lines.some((line) => ELIDED.test(line)) &&
    !/\.\.\.|\/\/ |\/\*|#|<\w|\{\{|^\{[^]*^\{/m.test(text);
  if (block.language !== "json" || !isWhole) return undefined;
  try {
    JSON.parse(text);
  } catch (error) {
    if (
      codeWordsOf(repository)?.texts.entries().some(([path, text]) =>
        !/tsconfig/.test(path) && LENIENT_JSON.test(text)
      ) !== false
    ) return undefined;
    const { message } = error as SyntaxError;
    const comma = block.lines.findIndex((line, at) =>
      line.trimEnd().endsWith(",") && /^\s*[}\]]/.test(block.lines[at + 1] ?? "")
    );
    const at = comma >= 0 ? comma : Number(message.match(/line (\d+)/)?.[1] ?? 1) - 1;
    const cmd = block.lines[at];
    const detail = `this is not JSON: ${
      comma >= 0 ? "a comma stands before the closing bracket" : message.replace(/ in JSON.*/s, "").slice(0, 120)
    }`;
    const fix = comma >= 0 ? { find: cmd.trim(), replace: cmd.trim().slice(0, -1) } : undefined;
    return { ...badSettings(block, at, detail), fix };
  }
}

/** No dialect of JSON does without its commas, and JavaScript's grammar allows for all that they add. */
async function missingComma(block: Block): Promise<Finding | undefined> {
  const isSettings = filesNamedFor(block).length > 0 || /config|setting/i.test(`${block.headings} ${leadIn(block)}`);
  const text = block.lines.join("\n");
  if (!block.language.startsWith("json") || !isSettings || isSketch(block)) return undefined;
  if (Object.keys(parseOrEmpty(text, JSON.parse)).length > 0) return undefined;
  const slip = slipByRepair(text, await languageNamed("js")!.grammar!());
  if (!slip?.mended) return undefined;
  const fix = { find: block.lines[slip.row].trim(), replace: slip.mended.trim(), guess: true };
  return { ...badSettings(block, slip.row, `this is not JSON: ${slip.what}`), fix };
}

function brokenSyntax(block: Block): Finding | undefined {
  // TOML and INI are often labelled as YAML, for its colours.
  const isMislabelled = block.language !== "toml" && block.lines.some((text) => /^\[[\w.:-]+\]$/.test(text));
  const { error } = isSketch(block) || isMislabelled || block.language === "json" ? {} : parseSettings(block);
  if (!error || /redefine|already defined|unique|alias|multiple documents/i.test(error.message)) return undefined;
  const at = Math.min(error.line, block.lines.length) - 1;
  const detail = `this is not ${block.language === "toml" ? "TOML" : "YAML"}: ${error.message}`;
  return badSettings(block, at, detail);
}
