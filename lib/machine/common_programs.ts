import { posix } from "node:path";
import type { RepositoryPlan } from "../plan/plan.ts";
import { isAboutInstalling } from "../plan/prose.ts";
import type { Session } from "../session/session.ts";
import type { RunContext } from "./context.ts";
import { installPackages } from "./provision.ts";
import { databasesOf } from "../plan/services.ts";

/** Programs that a reader has or gets without thinking, and some images lack, with the Debian packages of each. */
const PACKAGES: ReadonlyMap<string, string> = new Map([
  ..."jq tree zip unzip bzip2 file patch bc cmake meson autoconf automake libtool sqlite3 rsync xxd zstd clang bison flex"
    .split(" ").map((name) => [name, name] as const),
  ["xz", "xz-utils"],
  ["unxz", "xz-utils"],
  ["ninja", "ninja-build"],
  ["autoreconf", "dh-autoreconf"],
  ["envsubst", "gettext-base"],
  ["column", "bsdextrautils"],
  ["hexdump", "bsdextrautils"],
  ["dot", "graphviz"],
  // It unpacks and clones with these.
  ["composer", "composer unzip git"],
  ["nc", "netcat-openbsd"],
]);

const ASKS_FOR = /\b(?:requires?|depend(?:s|ency)|(?:need|have) to install|needs|must be installed)\b/i;

/** The common programs that the lines to be run call, themselves or through `tar`, or that the README asks for, and database servers. */
export function commonProgramsOf(plan: RepositoryPlan): string[] {
  const lines = plan.documents.flatMap(({ selected, steps, installs }) => [...selected ? steps : [], ...installs])
    .flatMap(({ lines }) => lines).filter(({ skip }) => !skip);
  const called = lines.flatMap(({ command: { calls, text } }) =>
    calls.flatMap(({ program }) =>
      program === "tar" ? [/\.t?xz\b/.test(text) && "xz", /\.t?bz2\b/.test(text) && "bzip2"] : posix.basename(program)
    )
  );
  const asked =
    plan.documents[0]?.document.passages.filter((passage) => isAboutInstalling(passage) && ASKS_FOR.test(passage.text))
      .flatMap(({ spans }) => spans.map(({ text }) => text)) ?? [];
  const databases = plan.repository.config.services
    ? []
    : plan.documents.filter(({ selected }) => selected).flatMap(databasesOf);
  return [
    ...[...PACKAGES.keys()].filter((name) =>
      (called.includes(name) || asked.includes(name)) && !plan.binaries.includes(name)
    ),
    ...new Set(databases.map(({ debianPackage }) => debianPackage)),
  ];
}

/** With no network it does nothing, and the lines that miss one are skipped for it. */
export async function provideCommonPrograms(session: Session, plan: RepositoryPlan, run: RunContext): Promise<void> {
  const wanted = commonProgramsOf(plan);
  if (wanted.length === 0 || !run.hasNetwork("install") || !run.opened?.guarantees.installs) return;
  const { stdout } = await session.ask(
    `for name in ${wanted.join(" ")}; do type -P $name >/dev/null || echo $name; done`,
  );
  await installPackages(session, [
    ...new Set(stdout.split("\n").filter(Boolean).flatMap((name) => PACKAGES.get(name)?.split(" ") ?? name)),
  ], run);
}
