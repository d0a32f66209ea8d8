/** A block for a new terminal runs beside the first one's servers, but without the variables that its lines set. */
import type { Block } from "../../docs/document.ts";
import type { Ledger } from "../../judge/ledger.ts";
import { arrange } from "../../machine/provision.ts";
import { opensTerminal } from "../../plan/prose.ts";
import type { Session } from "../../session/session.ts";
import type { Outcome } from "../outcome.ts";

/** A new terminal has these too, and kibble cannot tell what they would be. */
const ALWAYS_THERE = /^(?:PATH|HOME|USER|SHELL|LANG|TERM)$/;

/** Gives the function that returns to the first terminal, which keeps what the block itself set. */
export async function enterTerminal(
  block: Block,
  earlier: readonly Outcome[],
  session: Session,
  ledger: Ledger,
): Promise<(() => Promise<void>) | undefined> {
  if (!opensTerminal(block)) return undefined;
  const set = earlier.filter(({ verdict }) => verdict.status === "PASS").flatMap(({ line }) => line.command.defines);
  const names = [...new Set(set)].filter((name) => /^[A-Za-z_]\w*$/.test(name) && !ALWAYS_THERE.test(name));
  if (names.length === 0) return undefined;
  const forEach = (script: (name: string) => string) => arrange(session, names.map(script).join("\n"));
  await forEach((name) => `__first_${name}=$(declare -p ${name} 2>/dev/null || :); unset -v ${name} || :`);
  names.forEach((name) => ledger.inOtherTerminal.add(name));
  return async () => {
    ledger.inOtherTerminal.clear();
    await forEach((name) => `[ -v ${name} ] || eval "$__first_${name}"; unset __first_${name}`);
  };
}
