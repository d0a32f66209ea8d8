import type { PlannedLine } from "../../plan/plan.ts";
import type { Repository } from "../../repo/repository.ts";
import { packagesOf } from "../packer.ts";

const LAUNCH = /(?<![^\s|;&(])(?:uvx|uv tool run|pipx run)(?: --(?:from|spec) [\w.-]+)? ([\w.-]+)(?:@latest)?(?!\S)/g;

/** `uvx tool` and `pipx run tool` fetch the release, where a plain `tool` runs what is installed. */
export function launchingInstalled(line: PlannedLine, repository: Repository): PlannedLine {
  if (!line.command.calls.some(({ program }) => /^(?:uvx?|pipx)$/.test(program))) return line;
  const programs = packagesOf(repository, "python").flatMap(({ binaries }) => binaries);
  return { ...line, run: line.run.replace(LAUNCH, (text, name) => programs.includes(name) ? name : text) };
}
