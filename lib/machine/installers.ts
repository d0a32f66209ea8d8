import type { Packing } from "../ecosystems/packer.ts";
import { hasRole } from "../ecosystems/roles.ts";
import { whyScriptFailed } from "../judge/line.ts";
import type { PlannedLine } from "../plan/plan.ts";
import { type Session, TIMED_OUT } from "../session/session.ts";
import type { RunContext } from "./context.ts";
import { TOOLKITS } from "../ecosystems/toolkits.ts";

const ATTEMPTS = 3;

/** They go where no install will find them as new. */
const INSTALLERS = TOOLKITS.flatMap(({ installers = {} }) => Object.entries(installers));

const triedIn = new WeakMap<Session, Set<string>>();

/** The programs that some lines call, or that packaging the checkout for them does. */
export function installersOf({ lines, packing }: { lines: readonly PlannedLine[]; packing?: Packing }): Set<string> {
  const calls = lines.flatMap(({ command }) => command.calls);
  const called = calls.map(({ program, args }) => hasRole("interpreter", program) ? args[0]?.value : program);
  return new Set([...called, ...packing?.installers ?? []]);
}

/** Provides those of these programs that are installers, trying each once in a session. Where that fails, its line finds none and is skipped for it. */
export async function provideInstallers(
  session: Session,
  programs: ReadonlySet<string>,
  tree: string,
  run: RunContext,
): Promise<void> {
  const tried = triedIn.get(session) ?? new Set();
  triedIn.set(session, tried);
  for (const [name, script] of INSTALLERS) {
    if (!programs.has(name) || tried.has(name)) continue;
    tried.add(name);
    const provide = `command -v ${name} || { ${script(session.folders.scratch, tree)}; } 2>&1`;
    const ask = () => session.ask(provide, Math.ceil(run.options.installTimeoutSeconds / ATTEMPTS));
    let answer = await ask();
    // A download that has stalled or broken does better to start again than to use up the time.
    for (let attempt = 1; answer.code !== 0 && attempt < ATTEMPTS; attempt++) answer = await ask();
    if (answer.code === 0) continue;
    const why = whyScriptFailed(answer.stdout, answer.code, answer.code === TIMED_OUT);
    run.warnings.add(`${name}, which the image lacks, could not be installed: ${why}`);
  }
}
