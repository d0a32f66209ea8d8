import { isUsageWord } from "../plan/placeholders.ts";
import { flagName, isCommandWord, wholeWord } from "../shell/flag_words.ts";
import type { Cited, Invocation } from "./citations/citation.ts";
import type { Option } from "./help/options.ts";
import { findSubcommand, hasSingleDashWords, runsOtherPrograms } from "./help/screen.ts";
import { judgeDash, judgeOnCommand, lists } from "./judge_flag.ts";
import { FILLER } from "./probe.ts";
import { isTypo } from "./spelling.ts";
import { type CommandNode, flatten, isBuiltIn, tryWord } from "./tool.ts";
import type { Project, Verdict } from "./verdict.ts";

interface PlacedFlag {
  readonly cited: Cited;
  readonly name: string;
  /** The index in the path of the command that it follows. */
  readonly depth: number;
  readonly afterOperand: boolean;
  /** A real value comes with it, so the line is one to copy, and does not only name the flag. */
  readonly hasValue: boolean;
}

/** Follows a command line down the help tree, and judges each subcommand and flag where it stands. */
export async function judgeInvocation(invocation: Invocation, project: Project): Promise<Verdict[]> {
  const { program, words } = invocation;
  const root = project.tools.find((tool) => program ? tool.words[0] === program : childOf(tool, words[0].word));
  if (!root?.screen) return [];

  const path = [root];
  const verdicts: Verdict[] = [];
  const flags: PlacedFlag[] = [];
  let afterOperand = false;
  for (let at = 0; at < words.length && !/^(?:--|\.\.\.|…)$/.test(words[at].word); at++) {
    const cited = words[at];
    const node = path[path.length - 1];
    const name = flagName(cited.word);
    if (name) {
      const value = cited.word.split("=")[1] ?? words[at + 1]?.word ?? "";
      const hasValue = /^(?:["']?[a-z\d/]|\.$)/.test(value) && !isUsageWord(value);
      flags.push({ cited, name, depth: path.length - 1, afterOperand, hasValue });
      const takes = valueAfter(cited.word, path);
      if (takes === "rest") break;
      if (takes === "value" && !childOf(node, words[at + 1]?.word) && !isLongFlag(words[at + 1])) at++;
      continue;
    }
    const dash = judgeDash(cited, path);
    if (dash) return [...verdicts, dash];
    if (afterOperand || cited.word.startsWith("-")) continue;

    const step = await descend(node, invocation, at, project);
    const isAnothers = node.screen && runsOtherPrograms(node.screen) && isCommandWord(cited.word) &&
      step.verdict?.state !== "gone" && !wholeWord(root.words[0]).test(step.child?.screen?.text ?? "");
    if (isAnothers) break;
    if (step.verdict) verdicts.push(step.verdict);
    if (step.child) {
      path.push(step.child);
      continue;
    }
    // Behind an unknown subcommand, or a place kept for any, there is no telling whose the flags are.
    if (step.verdict || (node.children.length > 0 && !/[./'":]/.test(cited.word))) break;
    afterOperand = true;
    const fallback = words.slice(at).some(({ word }) => flagName(word)) && await defaultChild(node);
    if (fallback) path.push(fallback);
  }
  return [...verdicts, ...await Promise.all(flags.map((flag) => judgePlaced(flag, path, project)))];
}

export function childOf(node: CommandNode, word: string | undefined): CommandNode | undefined {
  const name = node.screen && word !== undefined ? findSubcommand(node.screen, word)?.name : undefined;
  return node.children.find(({ words }) => words.at(-1) === name);
}

/** Asks the parser about a subcommand that its help does not list. */
export async function judgeUnlisted(
  node: CommandNode,
  cited: Cited,
  project: Project,
): Promise<{ child?: CommandNode; verdict?: Verdict }> {
  const about = { of: "subcommand", cited, name: cited.word } as const;
  const { node: child, rejection } = await tryWord(node, cited.word);
  if (child) return { child, verdict: { ...about, state: "ok" } };
  if (!rejection || !takesSubcommands(node)) return {};

  const typo = isTypo(cited.word, node.children.map(({ words }) => words[words.length - 1]));
  if (!typo && (cited.doubtful || project.definedIn(cited.doc, cited.word))) {
    return { verdict: { ...about, state: "unverified" } };
  }
  return { verdict: { ...about, state: "gone", node, refusal: rejection } };
}

async function descend(node: CommandNode, { words, shown }: Invocation, at: number, project: Project) {
  const cited = words[at];
  const child = childOf(node, cited.word);
  if (child) return { child, verdict: { of: "subcommand", cited, name: cited.word, state: "ok" } as Verdict };
  if (!node.screen || !isCommandWord(cited.word) || isUsageWord(cited.word) || node.words.slice(1).some(isBuiltIn)) {
    return {};
  }
  // Without subcommands the word is an argument, unless a flag that help lacks hints at a hidden one.
  const hinted = words.slice(at + 1).some(({ word }) => flagName(word) && !lists(node.screen, flagName(word) ?? ""));
  if (!takesSubcommands(node) && !hinted) return {};

  const mayBeValue = at > 0 && words[at - 1].word.startsWith("-") && !words[at - 1].word.includes("=");
  const startsSentence = /^(?:is|was|has|does|will|can|may|and|or|to|for|by|with|in|on|the)$/.test(cited.word);
  if (startsSentence) return {};
  const inUsage = wholeWord(`${node.words.join(" ")} ${cited.word}`).test(node.screen.text);
  return await judgeUnlisted(node, mayBeValue || shown || inUsage ? { ...cited, doubtful: true } : cited, project);
}

/** The subcommand that runs when none is named. */
async function defaultChild(node: CommandNode): Promise<CommandNode | undefined> {
  const reply = node.children.length > 0 ? await node.run([FILLER, "--help"]) : undefined;
  if (!reply || reply.output === node.screen?.text) return undefined;
  return node.children.find(({ screen }) => screen?.text === reply.output);
}

function takesSubcommands({ children, screen, words }: CommandNode): boolean {
  return children.length > 0 ||
    (words.length === 1 && /^ *usage\b:?\n?.*\b(?:sub)?command\b/im.test(screen?.text ?? ""));
}

function isLongFlag(cited: Cited | undefined): boolean {
  return cited !== undefined && cited.word.startsWith("--") && cited.word.length > 2;
}

/** What a flag takes from the words after it. In a bundle, that is up to the last letter. */
function valueAfter(word: string, path: readonly CommandNode[]): Option["takes"] {
  for (const { screen } of path.toReversed()) {
    if (!screen) continue;
    const option = screen.options.get(word) ?? screen.options.get(word.replace(/^--/, "-"));
    if (option) return option.takes;
    if (!/^-[A-Za-z]+$/.test(word) || hasSingleDashWords(screen)) continue;
    const takes = [...word.slice(1)].map((letter) => screen.options.get(`-${letter}`)?.takes ?? "nothing");
    if (takes.findIndex((what) => what !== "nothing") === takes.length - 1) return takes[takes.length - 1];
  }
  return "nothing";
}

function judgePlaced(flag: PlacedFlag, path: readonly CommandNode[], project: Project): Promise<Verdict> | Verdict {
  const { cited, name, depth, afterOperand, hasValue } = flag;
  const node = path[depth];
  // Several parsers take a subcommand's flags before its name, and a line that stops short may mean any subcommand.
  if (path.slice(depth).some(({ screen }) => lists(screen, name))) return { of: "flag", cited, name, state: "ok" };
  const unsure = path.slice(depth + 1).some(({ screen }) => !screen) ||
    (depth === path.length - 1 && !hasValue && flatten(node).some(({ screen }) => screen?.flags.has(name)));
  const place = { node, above: path.slice(0, depth), afterOperand };
  return judgeOnCommand(unsure ? { ...cited, doubtful: true } : cited, name, place, project);
}
