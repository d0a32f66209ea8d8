import type { Repository } from "../../repo/repository.ts";
import type { PlannedLine } from "../../plan/plan.ts";
import { named, packagesOf } from "../packer.ts";

const LAUNCH = /(?<![^\s|;&(])(?:npx(?: -y| --yes)?|(?:pnpm|yarn) dlx) ((?:@[\w.-]+\/)?[\w.-]+)(?:@[\w.^~-]+)?(?!\S)/g;

/** `npx tool@latest` and `pnpm dlx tool` fetch the release, where a plain `npx tool` runs what is installed. */
export function launchingInstalled(line: PlannedLine, repository: Repository): PlannedLine {
  if (!line.command.calls.some(({ program }) => /^(?:npx|pnpm|yarn)$/.test(program))) return line;
  const packages = packagesOf(repository, "node");
  return { ...line, run: line.run.replace(LAUNCH, (text, name) => named(packages, name) ? `npx --yes ${name}` : text) };
}
