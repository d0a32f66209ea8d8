import type { Session } from "../session/session.ts";
import type { RunContext } from "./context.ts";
import { toolkitOf } from "../ecosystems/toolkits.ts";
import type { Install, RepositoryPlan } from "../plan/plan.ts";

/** A toolchain's caches are most of what an install writes, and so of the time that its snapshot takes. */
export async function dropLeftovers(
  session: Session,
  install: Install,
  plan: RepositoryPlan,
  run: RunContext,
): Promise<void> {
  const leftovers = toolkitOf(install.toolchain).caches;
  if (!leftovers || !run.opened!.guarantees.clean || install.kind === "library-install") return;
  const isUsed = plan.documents.filter(({ selected }) => selected).flatMap(({ steps }) => steps)
    .flatMap(({ lines }) => lines).some(({ skip, language, command }) =>
      !skip && (language || command.calls.some(({ program }) => program === "make" || leftovers.users.test(program)))
    );
  const words = [leftovers.built, run.hasNetwork("example") && leftovers.downloaded].filter(Boolean);
  if (!isUsed && words.length > 0) await session.ask(`rm -rf ${words.join(" ")}`);
}
