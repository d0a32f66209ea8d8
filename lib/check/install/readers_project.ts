import { toolkitOf } from "../../ecosystems/toolkits.ts";
import type { Install } from "../../plan/plan.ts";
import type { Session } from "../../session/session.ts";
import { quote } from "../../shell/quote.ts";

/** Makes the project that a library is installed into, unless the document makes its own, and returns its folder. */
export async function libraryFolder(session: Session, install: Install): Promise<string> {
  const folder = projectFolder(session);
  const calls = install.lines.flatMap(({ command }) => command.calls);
  const makesOwn = calls.some((call) => call.args.some((arg) => /^(?:init|new)$/.test(arg.value)));
  const create = makesOwn
    ? undefined
    : Object.entries(toolkitOf(install.toolchain).newProject ?? {}).find(([program]) =>
      calls.some((call) => call.program === program)
    )?.[1];
  await session.ask(`mkdir -p ${quote(folder)} && cd ${quote(folder)} && { ${create ?? ":"}; }`);
  return folder;
}

export function projectFolder(session: Session): string {
  return `${session.folders.home}/project`;
}
