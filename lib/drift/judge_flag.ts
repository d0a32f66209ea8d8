import { typographicFlag, undashed } from "../shell/flag_words.ts";
import { askParser } from "./ask_parser.ts";
import type { Cited } from "./citations/citation.ts";
import { hasSingleDashWords, type HelpScreen, passesArgumentsOn } from "./help/screen.ts";
import { isTypo, nearestWords } from "./spelling.ts";
import { type CommandNode, flatten } from "./tool.ts";
import type { Gone, Project, Verdict } from "./verdict.ts";

const MOST_COMMANDS_ASKED = 6;

/** The screen lists the flag, or every letter of a bundle up to one that takes the rest as its value. */
export function lists(screen: HelpScreen | undefined, flag: string): boolean {
  if (!screen) return false;
  if (screen.flags.has(flag)) return true;
  if (flag.startsWith("--") || hasSingleDashWords(screen) || screen.flags.has(`-${flag}`)) return false;
  for (const letter of flag.slice(1)) {
    if (!screen.flags.has(`-${letter}`)) return false;
    if ((screen.options.get(`-${letter}`)?.takes ?? "nothing") !== "nothing") break;
  }
  return true;
}

export function flagsOf(nodes: readonly CommandNode[]): Set<string> {
  return new Set(nodes.flatMap(({ screen }) => [...screen?.flags ?? []]));
}

/** A flag written with a typographic dash is at fault if the program has the plain one. */
export function judgeDash(cited: Cited, nodes: readonly CommandNode[]): Verdict | undefined {
  const name = typographicFlag(cited.word);
  const node = name && nodes.find(({ screen }) => ["-", "--"].some((dash) => screen?.flags.has(dash + undashed(name))));
  return node ? { of: "flag", state: "gone", cited, name, node } : undefined;
}

/** Judges a flag that was cited on a command whose screen does not list it. `above` are that command's parents. */
export async function judgeOnCommand(
  cited: Cited,
  name: string,
  place: { node: CommandNode; above: readonly CommandNode[]; afterOperand: boolean },
  project: Project,
): Promise<Verdict> {
  const { node, above, afterOperand } = place;
  const about = { of: "flag", cited, name } as const;
  const inherited = [...above, node].some(({ screen }) => screen?.named.has(name));
  const typo = !inherited && isTypo(name, flagsOf([...above, node]));
  if (!node.screen || (cited.doubtful && !typo)) return { ...about, state: inherited ? "ok" : "unverified" };

  let answer = await askParser(node, name, afterOperand);
  if (answer.kind === "unsettled" && afterOperand) {
    if (!typo || passesArgumentsOn(node.screen)) return { ...about, state: inherited ? "ok" : "unverified" };
    answer = await askParser(node, name);
  }
  if (answer.kind === "rejected") return { ...about, state: "gone", node, refusal: answer };
  if (answer.kind === "accepted" || inherited) return { ...about, state: "ok" };
  return silentTypo({ ...about, state: "gone", node }, typo, project);
}

/** Where the parser refuses nothing, only a typo is reported, and only one that the project's code does not know. */
function silentTypo(gone: Gone, ofListedFlag: boolean, project: Project): Verdict {
  const { of, cited, name } = gone;
  if (project.inSource(name)) return { of, cited, name, state: "unverified" };
  if (ofListedFlag) return gone;
  return isTypo(name, project.flagsInSource())
    ? { ...gone, unlisted: nearestWords(name, project.flagsInSource()) }
    : { of, cited, name, state: "unverified" };
}

/**
 * Judges a flag that may belong to any command of any of the project's programs. `likeliest` is asked first, and is
 * named in the finding. Nothing comes back for a flag that is probably another program's.
 */
export async function judgeAnywhere(
  cited: Cited,
  likeliest: CommandNode,
  project: Project,
): Promise<Verdict | undefined> {
  const name = cited.word;
  const nodes = [...new Set([likeliest, ...project.tools, ...project.tools.flatMap(flatten)])];
  const about = { of: "flag", cited, name } as const;
  if (typographicFlag(name)) return judgeDash(cited, nodes);
  if (nodes.some(({ screen }) => lists(screen, name))) return { ...about, state: "ok" };

  const named = nodes.some(({ screen }) => screen?.named.has(name));
  const typo = !named && isTypo(name, flagsOf(nodes));
  if (cited.doubtful && (!typo || project.usedByOthers(name))) return undefined;

  const asked = nodes.filter(({ screen }) => screen).slice(0, MOST_COMMANDS_ASKED);
  const answers = await Promise.all(asked.map((node) => askParser(node, name)));
  if (named || answers.some(({ kind }) => kind === "accepted")) return { ...about, state: "ok" };

  const refusal = answers.find((answer) => answer.kind === "rejected");
  const refusedByAll = asked.length === nodes.length && answers.every(({ kind }) => kind === "rejected");
  const gone: Gone = { ...about, state: "gone", node: likeliest, anywhere: true, refusal };
  if (!refusal) return silentTypo(gone, typo, project);
  return refusedByAll || !project.inSource(name) ? gone : { ...about, state: "unverified" };
}
