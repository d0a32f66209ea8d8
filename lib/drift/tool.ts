import { basename } from "node:path/posix";
import { type Refusal, rejectionOfCommand } from "../judge/rejection.ts";
import { quote } from "../shell/quote.ts";
import { type HelpScreen, readHelp } from "./help/screen.ts";
import type { Probe, Reply } from "./probe.ts";

const DEEPEST = 3;
const MOST_SCREENS = 160;
/** What parsers add by themselves. */
const BUILT_IN = /^(?:help|completions?|(?:shell|bash|zsh|fish|gen|generate)[-_]completions?|autocomplete|_.*)$/;

/** A program, or one of its subcommands. */
export interface CommandNode {
  /** The program's name, then the subcommands. */
  readonly words: readonly string[];
  /** Absent if its help never arrived. */
  readonly screen?: HelpScreen;
  readonly children: readonly CommandNode[];
  run(args: readonly string[]): Promise<Reply | undefined>;
}

export function isBuiltIn(subcommand: string): boolean {
  return BUILT_IN.test(subcommand);
}

export function nameOf(node: CommandNode): string {
  return node.words.join(" ");
}

/** The node and all below it, shallowest first. */
export function flatten(node: CommandNode): CommandNode[] {
  const nodes = [node];
  for (const { children } of nodes) nodes.push(...children);
  return nodes;
}

/** Collects a program's help tree. `binary` is a name on PATH or an absolute path. */
export function readTool(binary: string, probe: Probe): Promise<CommandNode> {
  let screens = 0;

  async function read(path: readonly string[], parent?: HelpScreen): Promise<CommandNode> {
    const words = [basename(binary), ...path];
    const run = (args: readonly string[]) => probe([binary, ...path, ...args]);
    if (path.length > DEEPEST || ++screens > MOST_SCREENS || path.some(isBuiltIn)) return { words, children: [], run };

    const requests = [[...path, "--help"], [...path, "-h"], ["help", ...path]];
    if (path.length === 0) requests.push(["-help"], []);
    const calls = requests.map((args) => [binary, ...args]);
    // A filter may read its input, whatever it is asked, unless that is a terminal.
    if (path.length === 0) calls.push(["script", "-qec", `${quote(binary)} --help`, "/dev/null"]);
    const screen = await firstScreen(calls.map((argv) => () => probe(argv)), words);
    // Small tools answer every request for help with the one screen that they have.
    const repeats = parent !== undefined && screen !== undefined && listing(screen) === listing(parent);
    const own = screen && repeats ? { ...screen, subcommands: [] } : screen;
    const children = await Promise.all((own?.subcommands ?? []).map(({ name }) => read([...path, name], own)));
    return { words, screen: own, children, run };
  }

  return read([]);
}

/** Asks about a word that help does not list: it may be a hidden subcommand, an unknown one, or just an argument. */
export async function tryWord(parent: CommandNode, word: string): Promise<{ node?: CommandNode; rejection?: Refusal }> {
  const words = [...parent.words, word];
  const run = (args: readonly string[]) => parent.run([word, ...args]);
  const refusalIn = (reply: Reply | undefined) => {
    const line = rejectionOfCommand(reply?.output, word);
    return reply && line ? { line, output: reply.output } : undefined;
  };
  const reply = await run(["--help"]);
  const rejection = refusalIn(reply);
  if (rejection) return { rejection };

  const screen = reply && readHelp(reply.output, words);
  if (screen && reply.code === 0 && screen.text !== parent.screen?.text) {
    return { node: { words, screen, children: [], run } };
  }
  return parent.children.length > 0 ? { rejection: refusalIn(await run([])) } : {};
}

/** A bare usage line may be only a complaint about the request, so a screen with entries is preferred. */
async function firstScreen(
  requests: readonly (() => Promise<Reply | undefined>)[],
  words: readonly string[],
): Promise<HelpScreen | undefined> {
  let poor: HelpScreen | undefined;
  for (const request of requests) {
    const reply = await request();
    if (!reply) break;
    const screen = readHelp(reply.output, words);
    if (screen && (reply.code === 0 || screen.options.size + screen.subcommands.length > 0)) return screen;
    poor ??= screen;
  }
  return poor;
}

function listing(screen: HelpScreen): string {
  return screen.subcommands.map(({ name }) => name).join(" ");
}
