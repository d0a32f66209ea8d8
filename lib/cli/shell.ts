import { messageOf } from "../../runtimes/failure.ts";
import type { Sandbox, TerminalSize } from "../../runtimes/runtime.ts";
import { type Moment, momentBefore } from "../check/example/before_line.ts";
import { RunContext } from "../machine/context.ts";
import { planPaths } from "../check/plan_paths.ts";
import { runPiped } from "../session/piped.ts";
import { openTerminal } from "../session/terminal.ts";
import { checkOptions } from "./flags/check.ts";
import { type Arguments, UsageError } from "./flags/flag.ts";
import { say } from "./output.ts";
import { showProgress } from "./progress.ts";
import { interruptibly } from "./signals.ts";

/** `kibble shell DOC:LINE`. It exits 0 when the user leaves, whatever their last command did. */
export async function openShell(args: Arguments): Promise<number> {
  const [place] = args.operands;
  if (!/:\d+$/.test(place)) throw new UsageError(`name a line of the document, such as ${place}:12`);
  const options = { ...checkOptions(args), shard: undefined, changedSince: undefined, stopOnFirstFail: false };
  const { plans: [plan], errors: [error] } = await planPaths([place], options);
  if (error) return await giveUp(error.detail);
  if (!plan.documents.some(({ selected }) => selected)) return await giveUp(`${place} is not in a document`);

  return await interruptibly(async (signal) => {
    const display = showProgress({ verbose: false, signal });
    const run = new RunContext(options, { progress: display.progress, signal });
    try {
      const moment = await momentBefore(plan, run).finally(() => display.close());
      await introduce(run.mask(moment), place);
      const from = { from: moment.snapshot, network: moment.network, secrets: options.secrets, signal };
      if (Deno.stdin.isTerminal()) await attach(await openTerminal(run.opened!, from, terminalSize()));
      else await show(await runPiped(run.opened!, from, Deno.stdin.readable));
      return 0;
    } catch (error) {
      return signal.aborted ? 1 : await giveUp(run.mask(messageOf(error)));
    } finally {
      await run.close();
    }
  });
}

async function giveUp(message: string): Promise<number> {
  await say(message);
  return 1;
}

async function introduce({ notes, next }: Moment, place: string): Promise<void> {
  for (const note of notes) await say(note);
  await say(`this is the sandbox just before ${place}; \`exit\` leaves it, and nothing is kept`);
  if (!next) return await say("no command stands on that line, so all those above it have run");
  await say(`the next line is: ${next.command.text}`);
  if (next.run !== next.command.text) await say(`kibble runs it as: ${next.run}`);
}

function terminalSize(): TerminalSize {
  const { columns = 0, rows = 0 } = Deno.stdout.isTerminal() ? Deno.consoleSize() : {};
  return { columns: columns || 80, rows: rows || 24 };
}

/** Joins the user's terminal to the sandbox's until its shell ends. */
async function attach(terminal: Sandbox): Promise<void> {
  const resize = () => {
    const { columns, rows } = terminalSize();
    terminal.ask(["sh", "-c", `stty -F /dev/pts/0 cols ${columns} rows ${rows}`]).catch(() => {});
  };
  const resizes = Deno.build.os !== "windows";
  if (resizes) Deno.addSignalListener("SIGWINCH", resize);
  Deno.stdin.setRaw(true);
  Deno.stdin.readable.pipeTo(terminal.input, { preventCancel: true }).catch(() => {});
  try {
    await show(terminal.output);
  } finally {
    if (resizes) Deno.removeSignalListener("SIGWINCH", resize);
    Deno.stdin.setRaw(false);
  }
}

function show(output: ReadableStream<Uint8Array>): Promise<void> {
  return output.pipeTo(Deno.stdout.writable, { preventClose: true });
}
