import { posix } from "node:path";
import { hasRole, programIn } from "../../ecosystems/roles.ts";
import type { Base } from "../../machine/base.ts";
import type { ShellLine } from "../../plan/plan.ts";
import type { Session } from "../../session/session.ts";
import { quote } from "../../shell/quote.ts";

/** A page may launch a file that the reader downloads from a release. Where it is not there, the checkout's build stands in. */
export async function withBuiltProgram(
  line: ShellLine,
  { install, programs }: Base,
  session: Session,
): Promise<ShellLine> {
  // After a documented build, the line names what that build should have made.
  const followsBuild = install?.line !== undefined && install.line < line.command.line;
  if (followsBuild || line.skip || line.run !== line.command.text) return line;
  const call = line.command.calls.find((call) => hasRole("launcher", call));
  const file = call?.args.find(({ value }) => programIn(value));
  const built = file && programs.find((path) => posix.basename(path) === programIn(file.value));
  if (!built || (await session.ask(`ls ${file.text}`)).code === 0) return line;
  return {
    ...line,
    run: line.run.slice(0, file.offset) + quote(built + posix.extname(file.value)) +
      line.run.slice(file.offset + file.text.length),
    assumptions: [...line.assumptions ?? [], `the checkout's build will do for ${posix.basename(file.value)}`],
  };
}
