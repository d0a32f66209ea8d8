import { posix } from "node:path";
import type { SmokeTest } from "../../judge/smoke.ts";
import type { RepositoryPlan } from "../../plan/plan.ts";
import type { Session } from "../../session/session.ts";
import { quote } from "../../shell/quote.ts";
import { isWellKnown } from "../../shell/well_known.ts";

const MAX_SMOKE_TESTS = 6;
const SMOKE_SECONDS = 10;

/** Notes the moment after which a program counts as new. */
export async function markTime(session: Session): Promise<void> {
  // File times tick coarsely, so wait out the tick.
  await session.ask(`touch ${quote(`${session.folders.scratch}/before-install`)}; sleep 0.01`);
}

/** On a machine that is not clean, a copy of the tool that was there already must not answer for the install. */
export async function hideHostCopies(session: Session, plan: RepositoryPlan): Promise<void> {
  const names = plan.binaries.filter((name) => !isWellKnown(name)).map(quote).join(" ");
  if (names) await session.ask(`type -ap -- ${names} | while IFS= read -r path; do rm -f -- "$path"; done`);
}

/** Every program that the documents call, by its bare name. */
export function calledPrograms(plan: RepositoryPlan): Set<string> {
  const lines = plan.documents.flatMap(({ steps, installs }) => [...steps, ...installs]).flatMap(({ lines }) => lines);
  return new Set(lines.flatMap(({ command }) => command.calls.map((call) => posix.basename(call.program))));
}

/** A package brings its dependencies' commands along, and those say nothing of the project. */
export function isProjectProgram(name: string, plan: RepositoryPlan): boolean {
  return plan.binaries.some((binary) => name === binary || name.startsWith(`${binary}-`)) ||
    calledPrograms(plan).has(name);
}

/** A page starts it as `NAME=value program`, so that it may well not start without. */
export function needsVariables(program: string, plan: RepositoryPlan): boolean {
  return plan.documents.flatMap(({ steps }) => steps).flatMap(({ lines }) => lines).some(({ command, skip }) =>
    !skip && /^\w+=\S* +\S/.test(command.text) &&
    command.calls.some((call) => posix.basename(call.program) === posix.basename(program))
  );
}

/** The executables that are new after an install: on PATH, and under the `folders` that it builds in. */
export interface Executables {
  readonly onPath: readonly string[];
  readonly folders: readonly string[];
  readonly inTree: readonly string[];
}

export async function findExecutables(session: Session, folders: readonly string[]): Promise<Executables> {
  const { scratch } = session.folders;
  const isNew = `-cnewer ${quote(`${scratch}/before-install`)}`;
  const onPath = await listed(session, `IFS=:; find -H $PATH -mindepth 1 -maxdepth 1 ${isNew} ! -xtype d -executable`);
  const pruned = String
    .raw`\( -name .git -o -name node_modules -o -name deps -o -name incremental -o -name CMakeFiles \) -prune`;
  const inTree = folders.length === 0 ? [] : await listed(
    session,
    `find ${folders.map(quote).join(" ")} -maxdepth 4 ${pruned} -o -type f -executable ${isNew}`,
  );
  return { onPath: onPath.filter((path) => !path.startsWith(scratch)), folders, inTree };
}

/** The names of the new programs on PATH, or else the full paths of the project's programs that were built or unpacked. */
export function programsAmong({ onPath, folders, inTree }: Executables, plan: RepositoryPlan): string[] {
  const called = calledPrograms(plan);
  const isOurs = (name: string) => plan.binaries.includes(name) || called.has(name) && !isWellKnown(name);
  const names = [...new Set(onPath.map((path) => posix.basename(path)))]
    .filter((name) =>
      isOurs(name) || !isWellKnown(name) && !/^(?:activate|wheel$|python|pydoc)|\.(?:ps1|fish|csh|bat)$/i.test(name)
    );
  if (names.some(isOurs) || names.length > 0 && folders.length === 0) return preferring(names, isOurs, plan);
  if (folders.length === 0) return names;

  const isSource = (path: string) => folders.some((folder) => plan.repository.files.has(path.slice(folder.length + 1)));
  const found = inTree.toSorted((one, other) => rank(one) - rank(other)).filter((path) =>
    plan.binaries.includes(posix.basename(path)) || isOurs(posix.basename(path)) && !isSource(path)
  );
  // Every file of a clone is new. Beside what was built, a script of the repository's counts only if the docs call it.
  const made = found.every(isSource)
    ? found
    : found.filter((path) => !isSource(path) || called.has(posix.basename(path)));
  return made.length > 0
    ? [...Map.groupBy(made, (path) => posix.basename(path)).values()].map(([path]) => path)
    : names;
}

function rank(path: string): number {
  return path.split("/").length + (path.includes("/debug/") ? 0.5 : 0);
}

function preferring(names: string[], isOurs: (name: string) => boolean, plan: RepositoryPlan): string[] {
  return names.some(isOurs)
    ? [...names.filter(isOurs), ...names.filter((name) => !isOurs(name) && isProjectProgram(name, plan))]
    : names;
}

async function listed(session: Session, find: string): Promise<string[]> {
  return (await session.ask(`${find} -print0 2>/dev/null`, 60)).stdout.split("\0").filter(Boolean).sort();
}

/** Tries `--version`, then `--help`, away from the session's files. */
export async function smokeTest(session: Session, programs: readonly string[]): Promise<SmokeTest[]> {
  const tests: SmokeTest[] = [];
  for (const program of programs.slice(0, MAX_SMOKE_TESTS)) {
    let test: SmokeTest | undefined;
    for (const flag of ["--version", "--help"]) {
      if (test?.code === 0 && test.output.trim() !== "") break;
      const { code, stdout } = await session.ask(
        `cd "$(mktemp -d)" && ${quote(program)} ${flag} 2>&1 </dev/null`,
        SMOKE_SECONDS,
      );
      if (test?.code !== 0 || code === 0) {
        test = { program: posix.basename(program), flag, code, output: stdout.slice(0, 8192) };
      }
    }
    tests.push(test!);
  }
  return tests;
}
