import type { Toolchain } from "../repo/repository.ts";
import type { Session } from "../session/session.ts";
import type { RunContext } from "./context.ts";
import type { InstallJob } from "./install_lines.ts";

interface Leftovers {
  /** The programs whose lines would be slower without them. */
  readonly users: RegExp;
  /** Shell words under which only time is lost. */
  readonly built?: string;
  /** The same, as long as there is a network. */
  readonly downloaded?: string;
}

const LEFTOVERS: Partial<Record<Toolchain, Leftovers>> = {
  go: { users: /^go$/, built: "~/.cache/go-build" },
  rust: { users: /^cargo$/, downloaded: `"\${CARGO_HOME:-$HOME/.cargo}"/registry` },
  node: { users: /^np[mx]$/, downloaded: "~/.npm/_cacache" },
  python: { users: /^(?:pip|python)/, built: "~/.cache/pip" },
};

/** A toolchain's caches are most of what an install writes, and so of the time that its snapshot takes. */
export async function dropLeftovers(session: Session, { install, plan }: InstallJob, run: RunContext): Promise<void> {
  const leftovers = LEFTOVERS[install.toolchain];
  if (!leftovers || !run.opened!.guarantees.clean || install.kind === "library-install") return;
  const isUsed = plan.documents.filter(({ selected }) => selected).flatMap(({ steps }) => steps)
    .flatMap(({ lines }) => lines).some(({ skip, language, command }) =>
      !skip && (language || command.calls.some(({ program }) => program === "make" || leftovers.users.test(program)))
    );
  const words = [leftovers.built, run.hasNetwork("example") && leftovers.downloaded].filter(Boolean);
  if (!isUsed && words.length > 0) await session.ask(`rm -rf ${words.join(" ")}`);
}
