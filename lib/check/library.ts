import type { DocumentPlan, Install, RepositoryPlan } from "../plan/plan.ts";
import type { Session } from "../session/session.ts";
import { quote } from "../shell/quote.ts";
import type { Base } from "./base.ts";
import type { RunContext } from "./context.ts";
import type { Installs } from "./installs.ts";

/** A library is added to the reader's project, so there must be one. */
const NEW_PROJECT: readonly (readonly [RegExp, string])[] = [
  [/^go$/, "go mod init example.com/reader"],
  [/^cargo$/, "cargo init --name reader --vcs none"],
  [/^(?:npm|yarn|pnpm)$/, `echo '{"name": "reader-project", "private": true}' > package.json`],
  [/^uv$/, "uv init --bare --name reader"],
  [/^(?:poetry|pdm)$/, "poetry init -n --name reader || pdm init -n"],
];

/** Makes the project that a library is installed into, unless the document makes its own, and returns its folder. */
export async function libraryFolder(session: Session, install: Install): Promise<string> {
  const folder = `${session.folders.home}/project`;
  const calls = install.lines.flatMap(({ command }) => command.calls);
  const makesOwn = calls.some((call) => call.args.some((arg) => /^(?:init|new)$/.test(arg.value)));
  const create = makesOwn
    ? undefined
    : NEW_PROJECT.find(([program]) => calls.some((call) => program.test(call.program)))?.[1];
  await session.ask(`mkdir -p ${quote(folder)} && cd ${quote(folder)} && { ${create ?? ":"}; }`);
  return folder;
}

export function withLibraries(
  base: Base,
  _around: { plan: RepositoryPlan; document: DocumentPlan; run: RunContext; installs: Installs },
): Promise<Base> {
  return Promise.resolve(base);
}
