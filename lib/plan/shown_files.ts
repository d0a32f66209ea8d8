import type { Block } from "../docs/document.ts";
import { packageKey } from "../repo/package_key.ts";
import type { Command } from "../shell/command.ts";
import { mentionedPaths, tidyPath, writtenPaths } from "../shell/operands.ts";
import { isPlainText } from "../shell/labels.ts";
import { isToolchainProgram } from "../shell/well_known.ts";
import type { ShownFile } from "./plan.ts";
import type { Project } from "./project.ts";
import { leadIn } from "./prose.ts";
import { languageOf } from "./languages/mod.ts";
import { ELIDED } from "./merge_file.ts";
import type { Repository } from "../repo/repository.ts";

const FILE_NAME =
  /^(?:[~.]?\/)?(?:[\w.@-]+\/)*(?:[\w@-][\w.@-]*\.[A-Za-z]\w{0,9}|\.[a-z][\w.-]+|[A-Z][a-z]+file)$|^~\/[\w./-]+$/;
const DATA_FILE = /\.(?:txt|in|cfg|ini|toml|ya?ml|json|csv)$/;
const NAMING_COMMENT =
  /^\s*(?:#|\/\/|--|;|\/\*|<!--)\s*(?:(?:file(?:name)?|path|in|contents? of):?\s+)?(\S+?):?\s*(?:\*\/|-->)?\s*$/i;
const CREATES =
  /\b(?:sav(?:e|ed|ing)|creat(?:e|ing)|put|place|write|paste|copy|named|called|given|consider|suppose|assum\w+|with|contain\w*|contents?|have|is|example|sample|following|this)\b/i;
const EDITS = /\b(?:add|append|insert|edit|update|change|modify|replace|extend|set)\b/i;
const APPENDS = /\bappend\b|\b(?:to|at) the (?:end|bottom)\b/i;
const RESULTS =
  /\b(?:generat(?:es|ed)|produc(?:es|ed)|outputs?|prints?|creates|writes|results?|resulting|will|now (?:contains|looks)|running|yields|gives)\b/i;
/** "Save this as `x`:" leads into the next block, unless it goes on to say what to run. */
const NAMES_PREVIOUS =
  /^[^.]{0,30}\b(?:sav|put|stor)\w* (?:the above|that|it|this(?!.*:$)|this(?=.*\b(?:and|then) run\b))(?: \w+)? (?:as|to|in|into) [^`]{0,20}`([^`]+)`/i;
const EXTENSIONS: Readonly<Record<string, RegExp>> = {
  yaml: /ya?ml$/,
  yml: /ya?ml$/,
  json: /json\w?$|rc$/,
  python: /py$/,
  py: /py$/,
  js: /[cm]?jsx?$/,
  javascript: /[cm]?jsx?$/,
  ts: /[cm]?tsx?$/,
  typescript: /[cm]?tsx?$/,
  rust: /rs$/,
  go: /\.go$/,
  toml: /toml$|rc$|config$/,
  html: /html?$/,
};

/** The file that a whole block is the contents of, going by its marker, title, first comment or the prose before it. */
export function fileShownBy(
  block: Block,
  commands: readonly Command[],
  projectNames: Project["names"],
): ShownFile | undefined {
  const contents = `${block.lines.join("\n")}\n`;
  const { file: marked, edit } = block.directives;
  if (marked) return { path: marked, contents, line: block.line, part: edit ?? "whole" };
  if (block.directives.skip || block.directives.output || commands.some((command) => command.prompted)) {
    return undefined;
  }
  if (block.lines[0]?.startsWith(">>>")) return undefined;
  const lead = leadIn(block);
  const labelled = [block.title, block.lines[block.lines[0]?.startsWith("#!") ? 1 : 0]?.match(NAMING_COMMENT)?.[1]];
  const path = labelled.find((name) => name && fits(name, block)) ?? namedInProse(lead, block, projectNames) ??
    namedAfterwards(block);
  if (!path) return undefined;
  // A block of commands is a file only if it is a script, and the document says to keep it.
  const isScript = block.lines[0].startsWith("#!") || /(?:^|\/)\.env/.test(path) && labelled.includes(path) ||
    /\.(?:sh|bash|env)$|(?:^|\/)(?:\.env|[A-Z][a-z]+file)/.test(path) &&
      (path === block.title || /\b(?:save|create|put|named|called)\b/i.test(lead));
  const isData = DATA_FILE.test(path) &&
    commands.every(({ guess, calls }) => guess?.level === "doubtful" && calls.every(({ args }) => args.length === 0));
  if (commands.length > 0 && !isScript && !isData) return undefined;
  const isEdit = EDITS.test(lead) && !/\b(?:create|save|new)\b/i.test(lead);
  const part = block.language === "diff"
    ? "patch"
    : block.lines.some((line) => ELIDED.test(line))
    ? "excerpt"
    : APPENDS.test(lead)
    ? "append"
    : isEdit
    ? "addition"
    : "whole";
  // Docusaurus writes the project's root as `/`.
  return {
    path: path === block.title ? path.replace(/^\/(?!etc|tmp|usr)/, "") : path,
    contents,
    line: block.line,
    part,
    isCode: languageOf(block) !== undefined || undefined,
  };
}

/** A program with no name takes the name by which the next commands run it. `next` are those before any other code. */
export function fileRunBy(block: Block, next: readonly Command[], repository: Repository): ShownFile | undefined {
  const language = languageOf(block);
  if (!language || block.directives.skip || block.directives.output || /^\s*>>> /m.test(block.lines.join("\n"))) {
    return undefined;
  }
  const path = next.flatMap((command) => command.calls).flatMap(({ program, args }) =>
    program.startsWith("./") ? program : isToolchainProgram(program) ? args.slice(0, 2).map(({ value }) => value) : []
  ).map(tidyPath).find((word) => /^[\w-]+\.\w+$/.test(word) && language.extension.test(word));
  if (!path || repository.files.has(path)) return undefined;
  const contents = `${block.lines.join("\n")}\n`;
  const isWhole = (language.imports(contents).length > 0 || /\bprint|console\.log/.test(contents)) &&
    !block.lines.some((line) => ELIDED.test(line));
  const assumption = `the code on line ${block.line} is ${path}`;
  return {
    path,
    contents,
    line: block.line,
    part: isWhole ? "whole" : "addition",
    isCode: true,
    assumption,
    replaces: true,
  };
}

/** Prose may name a file apart from its folder, and only the command that follows puts the two together. */
export function placedAsUsed(file: ShownFile, next: Command | undefined, prose: string): ShownFile {
  const paths = next ? mentionedPaths(next).filter((path) => !writtenPaths(next).includes(path)) : [];
  const [path, ...others] = paths.filter((path) => `/${path}`.endsWith(`/${file.path}`));
  const folder = path?.slice(0, -file.path.length);
  return others.length === 0 && /^\w[\w/-]*$/.test(folder ?? "") && prose.includes(`\`${folder}\``)
    ? { ...file, path, assumption: `the file on line ${file.line} goes in ${folder}` }
    : file;
}

function namedInProse(lead: string, block: Block, projectNames: Project["names"]): string | undefined {
  // `bar.tick()` is a call, however much it looks like a file.
  const words = lead.replace(/\b\w{1,60}\.\w{1,60}\(/g, "(").split(/[\s`"'()*]+/).map((word) =>
    word.replace(/[.,:;]+$/, "")
  );
  const candidates = new Set(
    words.filter((word) =>
      // A project may be called something like `chart.js`.
      fits(word, block) && !projectNames.has(packageKey(word)) &&
      !/^(?:e\.g|i\.e|\w+\.(?:com|org|io)|(?:node|vue|next)\.js)$/i.test(word)
    ),
  );
  const inCommand = [...lead.matchAll(/`([^`]* [^`]*)`/g)].some(([, code]) =>
    [...candidates].some((name) => code.includes(name))
  );
  const cued = CREATES.test(lead) || EDITS.test(lead) || words.filter(Boolean).length <= 3;
  const isResult = RESULTS.test(lead) && !/\b(?:save|create|put|given)\b/i.test(lead);
  return candidates.size === 1 && cued && !isResult && !inCommand && !NAMES_PREVIOUS.test(lead)
    ? [...candidates][0]
    : undefined;
}

function namedAfterwards(block: Block): string | undefined {
  const name = block.after.trim().split("\n")[0].match(NAMES_PREVIOUS)?.[1];
  return name && fits(name, block) ? name : undefined;
}

function fits(name: string, block: Block): boolean {
  if (
    !FILE_NAME.test(name) || /^\/(?:home|Users)\//.test(name) ||
    /^\.(?:ya?ml|json|js|ts|py|md|txt|toml|csv)$/.test(name)
  ) return false;
  return isPlainText(block) || !Object.hasOwn(EXTENSIONS, block.language) || EXTENSIONS[block.language].test(name);
}

/**
 * Files that transcripts show with `cat`, by the `cat` that shows each. One that an earlier command names is that
 * command's result, to be checked and not supplied; one that no later command uses is not worth making.
 */
export function filesShownByCat(commands: readonly Command[]): Map<Command, ShownFile> {
  if (!commands.some((command) => command.shown && command.calls[0]?.program === "cat")) return new Map();
  const paths = commands.map((command) => ({ read: mentionedPaths(command), written: writtenPaths(command) }));
  const lastUse = new Map(paths.flatMap(({ read }, index) => read.map((path) => [path, index] as const)));
  const named = new Set<string>();
  const files = new Map<Command, ShownFile>();
  commands.forEach((command, index) => {
    const [call, ...others] = command.calls;
    const path = tidyPath(call?.args[0]?.value ?? "");
    const isCat = call?.program === "cat" && call.args.length === 1 && others.length === 0 &&
      call.redirects.length === 0;
    if (
      isCat && command.prompted && command.shown && !named.has(path) && (lastUse.get(path) ?? 0) > index &&
      !/[*$?]/.test(path)
    ) {
      const { lines } = command.shown;
      const part = lines.some((line) => ELIDED.test(line)) ? "excerpt" : "addition";
      files.set(command, { path, contents: `${lines.join("\n")}\n`, line: command.line, part });
    }
    [...paths[index].read, ...paths[index].written].forEach((path) => named.add(path));
  });
  return files;
}
