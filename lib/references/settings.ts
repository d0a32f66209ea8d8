import type { Block, Document } from "../docs/document.ts";
import { leadIn } from "../plan/prose.ts";
import { parseOrEmpty } from "../ecosystems/manifest_reader.ts";
import { slipByRepair } from "../ecosystems/syntax_slips.ts";
import { languageNamed } from "../plan/languages/mod.ts";
import type { Finding } from "../judge/result.ts";
import { isOutOfUse } from "../judge/snippets/intent.ts";
import { ELIDED } from "../plan/merge_file.ts";
import type { RepositoryPlan } from "../plan/plan.ts";
import { edits } from "../repo/nearest.ts";
import { parseSettings } from "./parse_settings.ts";
import { badSettings, type ReferenceCheck, unknownIn } from "./reference.ts";
import { againstSchema } from "./schema.ts";
import { codeWordsOf } from "../docs/code_words.ts";

const LENIENT_JSON = /json5|jsonc|json-comments|hjson|cosmiconfig|tsconfig|lilconfig/i;

/** Blocks of the project's own settings: they must parse and fit its schema, and a key must not be one slip from one that the code reads. */
export const settingsReferences: ReferenceCheck = async ({ document }, plan) => {
  const findings = await Promise.all(
    settingsIn(document).map(async (block) => {
      const isOwn = isProjects(block, plan);
      const broken = isOwn || !isSample(block, plan) ? brokenJson(block, plan) ?? brokenSyntax(block) : undefined;
      return broken ?? await missingComma(block) ??
        (isOwn ? againstSchema(block, plan) ?? misspeltKey(block, plan) : undefined);
    }),
  );
  return findings.filter((finding) => finding !== undefined);
};

export function ownSettings(document: Document, plan: RepositoryPlan): Block[] {
  return settingsIn(document).filter((block) => isProjects(block, plan));
}

function settingsIn({ blocks }: Document): Block[] {
  return blocks.filter((block) =>
    /^(?:json[c5]?|toml|ya?ml|ini|cfg)$/.test(block.language) && !block.directives.skip && !isOutOfUse(block)
  );
}

export function filesNamedFor({ title, before }: Block): string[] {
  return `${before.slice(-400)} ${title}`.match(/[\w.-]+\.(?:json|toml|ya?ml|ini|cfg|conf)\b|\.[\w-]+rc\b/g) ?? [];
}

/** A listing of alternatives gives one key several times, and a template is not yet a file. */
export function isSketch({ lines }: Block): boolean {
  return lines.some((line) => ELIDED.test(line)) ||
    /\.\.\.|<\w|\{[{%]|\$\{|\w \| \w|" \| "|^[-+$] ?\[/m.test(lines.join("\n"));
}

/** A table, or the file that the text names, is called after the project. */
function isProjects(block: Block, { repository, binaries }: RepositoryPlan): boolean {
  const labels = [...filesNamedFor(block), ...block.lines.filter((text) => /^\[[\w.:-]+\]/.test(text))].join(" ")
    .toLowerCase();
  return [repository.name, ...binaries].some((name) => name.length > 2 && labels.includes(name.toLowerCase()));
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
  if (!block.language.startsWith("json") || !isSettings || Object.keys(parseOrEmpty(text, JSON.parse)).length > 0) {
    return;
  }
  const slip = slipByRepair(text, await languageNamed("js")!.grammar!());
  if (!slip?.mended) return undefined;
  const fix = { find: block.lines[slip.row].trim(), replace: slip.mended.trim() };
  return { ...badSettings(block, slip.row, `this is not JSON: ${slip.what}`), fix };
}

function brokenSyntax(block: Block): Finding | undefined {
  const { error } = isSketch(block) || block.language === "json" ? {} : parseSettings(block);
  if (!error || /redefine|already defined|unique|alias|multiple documents/i.test(error.message)) return undefined;
  const at = Math.min(error.line, block.lines.length) - 1;
  const detail = `this is not ${block.language === "toml" ? "TOML" : "YAML"}: ${error.message}`;
  return badSettings(block, at, detail);
}

function misspeltKey(block: Block, { repository }: RepositoryPlan): Finding | undefined {
  // A key of one word is too often one slip from another English word.
  const keys = block.lines.flatMap((text) =>
    text.match(/^\s*"?([A-Za-z]+(?:[-_][A-Za-z]+|[A-Z][a-z]+)+)"?\s*[:=]/)?.[1] ?? []
  );
  const words = keys.length > 0 && codeWordsOf(repository)?.words;
  const unspelt = words ? keys.filter((key) => !words.has(key)) : [];
  if (!words || unspelt.length === 0) return undefined;
  const plain = (word: string) => word.toLowerCase().replace(/[-_]/g, "");
  const known = new Map([...words].map((word) => [plain(word), word]));
  for (const key of unspelt.filter((key) => key.length > 7 && !known.has(plain(key)))) {
    const meant = known.entries().find(([word]) =>
      Math.abs(word.length - plain(key).length) < 2 && edits(word, plain(key)) === 1
    )?.[1];
    if (meant) {
      return unknownIn(
        block,
        key,
        `the project's code never reads ${key}`,
        key.includes("-") ? meant.replace(/^-+/, "").replaceAll("_", "-") : meant,
      );
    }
  }
}
