import type { Repository } from "../../repo/repository.ts";
import type { PlannedLine } from "../../plan/plan.ts";
import { named, packagesOf } from "../packer.ts";

const LAUNCH = /(?<![^\s|;&(])(?:npx(?: -y| --yes)?|(?:pnpm|yarn) dlx) ((?:@[\w.-]+\/)?[\w.-]+)(?:@[\w.^~-]+)?(?!\S)/g;
const CREATE =
  /(?<![^\s|;&(])(?:npm (?:create|init)|(?:pnpm|yarn) create) (@[\w.-]+\/?)?([\w.-]*)(?:@[\w.^~-]+)?(?!\S)([^|;&]*)/g;

/** `npx tool@latest`, `pnpm dlx tool` and `npm create tool` fetch the release, where a plain `npx tool` runs what is installed. */
export function launchingInstalled(line: PlannedLine, repository: Repository): PlannedLine {
  if (!line.command.calls.some(({ program }) => /^(?:npm|npx|pnpm|yarn)$/.test(program))) return line;
  const packages = packagesOf(repository, "node");
  const run = line.run.replace(LAUNCH, (text, name) => named(packages, name) ? `npx --yes ${name}` : text)
    .replace(CREATE, (text, scope = "", stem, rest) => {
      // `npm create @acme/app` runs @acme/create-app, and takes away the first `--`.
      const name = `${scope.replace(/[^/]$/, "$&/")}${["create", stem].filter(Boolean).join("-")}`;
      return named(packages, name) ? `npx --yes ${name}${rest.replace(/ --(?= )/, "")}` : text;
    });
  return { ...line, run };
}
