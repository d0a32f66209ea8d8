import { type Refusal, rejectionOfFlag } from "../judge/rejection.ts";
import { undashed } from "../shell/flag_words.ts";
import { passesArgumentsOn } from "./help/screen.ts";
import { FILLER, type Reply } from "./probe.ts";
import type { CommandNode } from "./tool.ts";

/** No program has this flag, so its fate shows what the parser does with one that it does not know. */
const CONTROL = "--zq-kibble-control";
const MOST_FILLING_ROUNDS = 4;

type ParserAnswer =
  | { readonly kind: "accepted" }
  | { readonly kind: "rejected" } & Refusal
  /** The parser ignores unknown flags or hands them on, or it could not be made to say. */
  | { readonly kind: "unsettled" };

const UNSETTLED: ParserAnswer = { kind: "unsettled" };

/**
 * Asks a command whether it has a flag. First a way of asking is found in which the control is refused, as `--help`
 * or a missing argument often comes before that. `afterOperand` asks about the place behind an argument, where many
 * programs stop reading flags.
 */
export async function askParser(node: CommandNode, flag: string, afterOperand = false): Promise<ParserAnswer> {
  if (!node.screen) return UNSETTLED;
  const ask = (word: string, tail: readonly string[]) => node.run([...afterOperand ? [FILLER] : [], word, ...tail]);

  let tail: readonly string[] | undefined = ["--help"];
  let control: Reply | undefined;
  for (let round = 0; tail && round <= MOST_FILLING_ROUNDS; round++) {
    control = await ask(CONTROL, tail);
    if (!control) return UNSETTLED;
    const form: readonly string[] = tail;
    if (
      rejectionOfFlag(control?.output, CONTROL) || await refusesOnlyControl(node, control, (word) => ask(word, form))
    ) {
      const answer = compare(await ask(flag, tail), flag, control);
      if (answer.kind !== "rejected" || tail.length === 0) return answer;
      // Hand-written parsers often take a flag such as --version only when it stands alone.
      const [alone, controlAlone] = await Promise.all([ask(flag, []), ask(CONTROL, [])]);
      return alone?.code === 0 && controlAlone?.code !== 0 ? { kind: "accepted" } : answer;
    }
    tail = round === 0 ? [] : fill(tail, control.output);
  }
  const stuckInArgparse = control && /^usage: [^]*: error: (?:argument|one of the|the following)/.test(control.output);
  return stuckInArgparse && !passesArgumentsOn(node.screen) ? await askArgparse(node, flag) : UNSETTLED;
}

function compare(reply: Reply | undefined, flag: string, control: Reply): ParserAnswer {
  if (!reply) return UNSETTLED;
  const line = rejectionOfFlag(reply.output, flag) ??
    (isLike(reply, flag, control) ? reply.output.trim().split("\n")[0] : null);
  return line === null ? { kind: "accepted" } : { kind: "rejected", line, output: reply.output };
}

function isLike(reply: Reply, flag: string, control: Reply): boolean {
  const expected = control.output.replaceAll(CONTROL, () => flag).replaceAll(undashed(CONTROL), () => undashed(flag));
  return reply.code === control.code && reply.output === expected;
}

/** In words that are not known here, or none: the control fails, and the flags that help lists fare otherwise. */
async function refusesOnlyControl(
  node: CommandNode,
  control: Reply,
  ask: (flag: string) => Promise<Reply | undefined>,
): Promise<boolean> {
  if (control.code === 0 || missingArguments(control.output).length > 0 || /: error: argument /.test(control.output)) {
    return false;
  }
  // It may have ignored the control, and failed at its work, as it does with no flag at all.
  const bare = await node.run([]);
  if (bare?.output === control.output && bare.output.trim() !== "" && !/usage|options|help/i.test(bare.output)) {
    return false;
  }
  const listed = [...node.screen?.options ?? []].filter(([name]) => !/^--?(?:h|help|\?|v|V|version)$/.test(name));
  const samples = ["nothing", "value"].flatMap((kind) => listed.find(([, { takes }]) => takes === kind)?.[0] ?? []);
  const replies = await Promise.all(samples.map(ask));
  return samples.length > 0 && replies.every((reply, index) => reply && !isLike(reply, samples[index], control));
}

/** Supplies what the parser says is missing. Nothing if there is no more to try. */
function fill(tail: readonly string[], output: string): readonly string[] | undefined {
  const choice = /invalid choice: '?1'? \(choose from '?([\w-]+)/.exec(output)?.[1];
  if (choice && tail.includes(FILLER)) return tail.with(tail.indexOf(FILLER), choice);
  const missing = missingArguments(output);
  return missing.length > 0 ? [...tail, ...missing] : undefined;
}

function missingArguments(output: string): string[] {
  const argparse = /arguments are required: (.*)/.exec(output)?.[1].split(", ");
  if (argparse) return argparse.flatMap((name) => name.startsWith("-") ? [name.split("/")[0], FILLER] : [FILLER]);
  const commander = /required option '(-[\w-]+)/.exec(output)?.[1];
  if (commander) return [commander, FILLER];
  const yargs = /Missing required arguments?: (.*)/.exec(output)?.[1].split(", ");
  if (yargs) return yargs.flatMap((name) => [`--${name}`, FILLER]);
  return /Not enough non-option arguments/.test(output) ? [FILLER] : [];
}

/**
 * argparse names unknown flags last, once all else is valid. But it reads from the left, and before it reaches `--help`
 * it objects to a flag of its own that lacks its value, or has one too many.
 */
async function askArgparse(node: CommandNode, flag: string): Promise<ParserAnswer> {
  const replies = await Promise.all([flag, `${flag}=${FILLER}`].map((word) => node.run([word, "--help"])));
  if (replies.includes(undefined)) return UNSETTLED;
  return replies.every((reply) => reply?.code === 0)
    ? { kind: "rejected", line: "", output: "" }
    : { kind: "accepted" };
}
