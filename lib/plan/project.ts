import { posix } from "node:path";
import type { Document } from "../docs/document.ts";
import { hasRole, programOf } from "../ecosystems/roles.ts";
import { packageKey } from "../repo/package_key.ts";
import type { Repository } from "../repo/repository.ts";
import type { Call } from "../shell/command.ts";
import { isWellKnown } from "../shell/well_known.ts";

/** What planning knows about the project as a whole. */
export interface Project {
  readonly repository: Repository;
  /** The names it goes by, as `packageKey` gives them. */
  readonly names: ReadonlySet<string>;
  /** The commands that it probably provides. */
  readonly binaries: ReadonlySet<string>;
  /** How its README introduces it. */
  readonly introduction: string;
}

const CALL_SHAPE = /^\s*(?:[$>%❯] )?(?:sudo |\.\/)?([a-z][\w-]+) (?![=:])/;

export function describeProject(repository: Repository, readme: Document | undefined): Project {
  const declared = repository.manifests.flatMap((manifest) => manifest.binaries);
  const homes = [repository.name, ...repository.identity.urls.map((url) => posix.basename(url))];
  const packages = repository.manifests.flatMap((manifest) => manifest.name ?? []);
  const title = readme?.passages.find((passage) => passage.kind === "heading")?.text.match(/^\W*([\w.-]+)\W*$/)?.[1];
  const scripts = [...repository.files].filter((path) => /^bin\/[\w-]+$/.test(path)).map((path) => path.slice(4));
  const guessed = [...homes, ...scripts, ...(title ? [title.toLowerCase()] : [])];
  const firstWords =
    readme?.blocks.flatMap((block) => block.lines).flatMap((line) => line.match(CALL_SHAPE)?.[1] ?? []) ?? [];
  if (declared.length === 0 && !firstWords.some((word) => guessed.includes(word))) {
    guessed.push(...mostCalled(firstWords));
  }
  const prose = readme?.passages.filter((passage) => passage.kind === "paragraph" && /\w+ \w+ \w+/.test(passage.text));
  return {
    repository,
    names: new Set([...homes, ...packages, ...declared].map(packageKey)),
    binaries: new Set([...declared, ...guessed.filter((name) => !isWellKnown(name))]),
    introduction: prose?.filter((passage) => passage.headings.length <= 1).slice(0, 3).map(({ text }) => text)
      .join("\n").replace(/(?<![.:!])\n/g, " ") ?? "",
  };
}

/** With no manifest to say so, a README's subject is the program that it keeps calling. */
function mostCalled(words: readonly string[]): string[] {
  const [top] = [...Map.groupBy(words.filter((word) => !isWellKnown(word)), (word) => word).values()]
    .sort((one, other) => other.length - one.length);
  return top?.length >= 3 ? [top[0]] : [];
}

export function callsProject(call: Call, binaries: ReadonlySet<string>): boolean {
  const runsScript = isInterpreter(call.program) && /\.\w+$/.test(call.args[0]?.value ?? "");
  const program = runsScript ? posix.parse(call.args[0].value).name : programOf(call);
  // `git foo` runs `git-foo`, and so it is with cargo and kubectl.
  return binaries.has(program) || binaries.has(`${program}-${call.args[0]?.value}`) ||
    binaries.has(program.replaceAll("_", "-"));
}

export function isInterpreter(program: string): boolean {
  return program === "bash" || program === "sh" || hasRole("interpreter", program);
}
