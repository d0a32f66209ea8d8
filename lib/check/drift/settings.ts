/** Gives a page's settings to the tool in a scratch folder, and compares a passing line with and without them. */
import { posix } from "node:path";
import type { Block } from "../../docs/document.ts";
import type { Probe } from "../../drift/probe.ts";
import type { Finding } from "../../judge/result.ts";
import { isMadeUp } from "../../plan/placeholders.ts";
import type { RepositoryPlan } from "../../plan/plan.ts";
import { badSettings } from "../../references/reference.ts";
import { filesNamedFor, isSketch, ownSettings } from "../../references/settings/blocks.ts";
import { parseSettings } from "../../references/settings/parse.ts";
import { wholeWord } from "../../shell/flag_words.ts";

const MOST_BLOCKS = 20;
const MOST_CALLS = 4;
/** Writes a file and runs a command: `bash -c WITH_FILE bash PATH CONTENTS COMMAND...`. */
const WITH_FILE = 'printf "%s\\n" "$2" > "$1" && exec "${@:3}"';

interface Settings {
  readonly block: Block;
  readonly file: string;
}

/** The settings that the tool refuses. `programs` are the install's, each a name on PATH or an absolute path. */
export async function trySettings(plan: RepositoryPlan, programs: readonly string[], probe: Probe): Promise<Finding[]> {
  const all = plan.documents.filter(({ selected }) => selected).flatMap(({ document }) => ownSettings(document, plan))
    .flatMap((block) => {
      const file = fileFor(block);
      return file && !isSketch(block) && !parseSettings(block).error ? { block, file } : [];
    }).slice(0, MOST_BLOCKS);
  if (all.length === 0) return [];
  const calls = callsToTry(plan, programs);
  const replies = await Promise.all(calls.map(probe));
  const passing = calls.filter((_, at) => replies[at]?.code === 0).slice(0, 2);
  const found = await Promise.all(all.map(async (settings) => {
    for (const argv of passing) {
      const finding = await refusal(settings, argv, probe);
      if (finding) return finding;
    }
  }));
  return found.filter((finding) => finding !== undefined);
}

/** The file that the text names last, if it is of the block's type. A `tool` table has only one home. */
function fileFor(block: Block): string | undefined {
  if (block.lines.some((line) => /^\[+tool\./.test(line))) return "pyproject.toml";
  const kinds = block.language === "ini" || block.language === "cfg" ? /\.(?:ini|cfg|conf)$|rc$/ : new RegExp(
    `\\.${block.language.replace(/^ya?ml$/, "ya?ml")}$`,
  );
  return filesNamedFor(block).findLast((name) => kinds.test(name));
}

/** The plainest calls, and then the pages' own. Asking for help or a version reads no settings. */
function callsToTry({ documents, binaries }: RepositoryPlan, programs: readonly string[]): string[][] {
  const own = programs.filter((path) => binaries.includes(posix.basename(path)));
  const documented = documents.flatMap(({ steps }) => steps).flatMap(({ lines }) => lines)
    .flatMap(({ skip, command: { calls } }) => {
      const program = own.find((path) => posix.basename(path) === calls[0]?.program);
      return program && !skip && calls.length === 1 ? [[program, ...calls[0].args.map(({ value }) => value)]] : [];
    }).filter((argv) => !argv.some((word) => /^-*(?:h|help|version|init)$/.test(word)));
  const plain = own.slice(0, 1).flatMap((program) => [[program, "."], [program]]);
  return [...new Map([...plain, ...documented].map((argv) => [argv.join(" "), argv])).values()].slice(0, MOST_CALLS);
}

async function refusal({ block, file }: Settings, argv: readonly string[], probe: Probe): Promise<Finding | undefined> {
  const withLines = (lines: readonly string[]) =>
    probe(["bash", "-c", WITH_FILE, "bash", file, lines.join("\n"), ...argv]);
  const reply = await withLines(block.lines);
  if (!reply || reply.code === 0) return undefined;
  // A linter that reports on a line of the settings file quotes that line, and has not refused it.
  const said = reply.output.split("\n").filter((text) => !text.includes(`${file}:`) || !/:\d+/.test(text));
  for (const [at, text] of block.lines.entries()) {
    const [, key, value] = text.match(/^\s*"?([A-Za-z][\w-]{2,})"?\s*[:=]\s*(\S.*)/) ?? [];
    const complaint = key && said.find((line) => wholeWord(key).test(line) && !line.includes(text.trim()));
    // A value with a dot or a slash may name one of the reader's files, modules or hosts.
    if (!complaint || /\w[./]\w|\/|[[{]$/.test(value) || value.split(/[^\w-]+/).some(isMadeUp)) continue;
    const without = await withLines(block.lines.toSpliced(at, 1));
    if (!without || without.output.includes(complaint)) continue;
    const called = [posix.basename(argv[0]), ...argv.slice(1)].join(" ");
    const detail = `\`${called}\` works, but not with this ${key} in ${file}: ${complaint.trim().slice(0, 160)}`;
    return { ...badSettings(block, at, detail), code: reply.code };
  }
}
