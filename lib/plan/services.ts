/** Which containers and database servers a page needs beside its session. */
import type { Call, Command } from "../shell/command.ts";
import { operands } from "../shell/operands.ts";
import { DEBIAN_MANAGERS } from "../shell/programs.ts";
import type { DocumentPlan, Step } from "./plan.ts";

/** The programs whose lines kibble carries out itself. */
export const ENGINE_PROGRAMS: readonly string[] = ["docker", "podman", "docker-compose", "podman-compose"];

export function callsEngine({ calls }: Command): boolean {
  return calls.some(({ program }) => ENGINE_PROGRAMS.includes(program));
}

/** It builds the repository's image, or starts its Compose file. */
export function runsTreeInContainer(call: Call): boolean {
  return ENGINE_PROGRAMS.includes(call.program) &&
    /\bbuild\b|compose\b.* (?:up|run|exec)\b/.test([call.program, ...operands(call)].join(" "));
}

/** It builds an image, and shows no Dockerfile to build it from. */
export function needsRepositorysDockerfile(steps: readonly Step[]): boolean {
  const shown = steps.flatMap(({ files }) => files);
  const builds = shown.some(({ path, contents }) => /compose.*\.ya?ml$/.test(path) && /^\s+build:/m.test(contents)) ||
    steps.flatMap(({ lines }) => lines).flatMap(({ command, skip }) => skip ? [] : command.calls)
      .some((call) => ENGINE_PROGRAMS.includes(call.program) && operands(call).includes("build"));
  return builds && !shown.some(({ path }) => /(?:Docker|Container)file/.test(path));
}

/** What it prints is the engine's account of its work, which kibble does not imitate. */
export function printsEngineOutput({ calls }: Command): boolean {
  return calls.some((call) => {
    const words = call.args.map(({ value }) => value);
    const isProcess = words.some((word) => /^(?:run|exec|logs)$/.test(word));
    return ENGINE_PROGRAMS.includes(call.program) &&
      (!isProcess || words.some((word) => /^(?:-[it]*d[itp]*|--detach)$/.test(word)));
  });
}

export interface Database {
  /** Its script in /etc/init.d. */
  readonly name: "postgresql" | "mariadb" | "redis-server";
  readonly debianPackage: string;
  /** The page only lists it as a prerequisite, so kibble guessed how it is set up. */
  readonly isGuessed: boolean;
}

const DATABASES = [
  ["postgresql", "postgresql", /^postgresql(?:[-@]\d.*|\.service)?$/, /\bpostgres(?:ql)?\b/i],
  ["mariadb", "mariadb-server", /^(?:(?:default-)?mysqld?|mariadb)(?:-server|\.service)?$/, /\b(?:mysql|mariadb)\b/i],
  ["redis-server", "redis-server", /^redis(?:-server)?(?:\.service)?$/, /\bredis\b/i],
] as const;
const PREREQUISITES = /\b(?:pre-?requisites?|requirements|before you (?:start|begin)|you(?:'ll| will) need)\b/i;

export function databasesOf({ document, steps, continues }: DocumentPlan): Database[] {
  const lines = [...continues?.steps ?? [], ...steps].flatMap((step) => step.lines);
  if (lines.every((line) => line.skip)) return [];
  const named = lines.flatMap(({ command }) => command.calls)
    .filter(({ program }) => /^(?:systemctl|service)$/.test(program) || DEBIAN_MANAGERS.has(program)).flatMap(operands);
  // A page that runs containers brings its own.
  const listed = lines.some(({ command, skip }) => !skip && callsEngine(command))
    ? []
    : document.passages.filter(({ kind, headings, text }) =>
      kind === "item" && PREREQUISITES.test(headings.at(-1) ?? "") && !/\b(?:optional\w*|if you)\b/i.test(text)
    );
  return DATABASES.flatMap(([name, debianPackage, unit, mention]) => {
    const isStarted = named.some((word) => unit.test(word));
    const isNeeded = isStarted || listed.some(({ text }) => mention.test(text));
    return isNeeded ? [{ name, debianPackage, isGuessed: !isStarted }] : [];
  });
}
