import { posix } from "node:path";
import { edits, nearest } from "../../repo/nearest.ts";
import { packageKey } from "../../repo/package_key.ts";
import { isWellKnown, wellKnownLike } from "../../shell/well_known.ts";
import { type BrokenCase, type Diagnosis, failed, lineMatching, skipped, suspected, type Verdict } from "../case.ts";
import { because } from "../ledger.ts";
import { callsProject } from "../../plan/project.ts";
import type { Repository } from "../../repo/repository.ts";
import { isMentioned, mentionsOf } from "../mentions.ts";

/** How make, sh, env, xargs and the usual runtimes say that they could not start a program. */
const NOT_FOUND = [
  /^(?:g?make(?:\[\d+\])?|(?:\/usr\/bin\/)?env|xargs|nohup|timeout): (?:failed to run command )?['‘]?([\w.+-]+)['’]?: (?:No such file|Command not found)/m,
  /(?:^|: )([\w.+-]+): (?:command )?not found$/m,
  /Command not found: ([\w.+-]+)/i,
  /exec: "([\w.+-]+)": executable file not found|spawn(?:Sync)? ([\w.+-]+) ENOENT|linker `([\w.+-]+)` not found/,
  /\/([\w.+-]+): bad interpreter|error: no such command: `([\w-]+)`|^git: '([\w-]+)' is not a git command/m,
  /is `([\w.+-]+)` not installed\?/,
];
const LACKS_LIBRARY =
  /was not found in the pkg-config search path|No package '[^']+' found|Could NOT find \w+ \(missing|(?:could not|cannot|unable to) (?:find|load) (?:\S+ ){1,5}(?:extension|library|tool|program|executable|browser|editor)\b|\S is not installed|please install \w|not (?:available|supported|enabled) in this build|(?:built|compiled) without \w|cannot find -l\w+|Unable to find libclang|requires rustc [\d.]+|rustc [\d.]+ is not supported|requires go >=|requires a different Python|requires (?:Node(?:\.js)?|Python|CMake) (?:version )?[>=v\d]|CMake [\d.]+ or higher is required|compiled by a more recent version of the Java|invalid (?:source|target) release|release version \d+ not supported|externally-managed-environment|Unable to locate package/i;

export const missingProgram: Diagnosis = (broken) => {
  const { evidence, complaint, line, setting } = broken;
  const absentOwn = line.command.calls.find(({ program }) =>
    program.includes("/") && setting.binaries.has(posix.basename(program)) && setting.install !== "passed" &&
    setting.install !== "installing" && complaint.includes(`${program}: No such file`)
  );
  const name = evidence.notFound[0] ?? (absentOwn && posix.basename(absentOwn.program)) ??
    NOT_FOUND.map((pattern) => evidence.stderr.match(pattern)?.slice(1).find(Boolean)).find(Boolean) ??
    [...complaint.matchAll(/No module named '?(\w+)/g)].map((match) => match[1]).find((module) =>
      line.command.text.includes(`-m ${module}`) && !isOwnModule(module, broken)
    );
  if (name) return judgeMissing(name, broken);
  const header = /#\s*include </.test(complaint)
    ? lineMatching(complaint, /fatal error: \S+\.h(?:pp)?: No such file/)
    : undefined;
  const lack = header ?? lineMatching(complaint, LACKS_LIBRARY);
  return lack ? skipped("missing-tool", `the container lacks something it needs: ${lack}`) : undefined;
};

/** The project's own package is there to be found, so a module that it lacks is the line's fault. */
function isOwnModule(name: string, { setting: { plan, install } }: BrokenCase): boolean {
  return (install === "none" || install === "passed") &&
    [name, `src/${name}`].some((path) => plan.repository.folders.has(path));
}

function judgeMissing(
  name: string,
  { setting, line, ledger, evidence, absent, repeat }: BrokenCase,
): Verdict | undefined {
  const { plan, installed, install } = setting;
  const lacks = skipped("missing-tool", `the container has no ${name}`);
  // What is left of an unquoted `;` or `|` is no program at all; whatever failed before it decides.
  if (/[:=,]|^-/.test(name)) {
    return absent.length > 0 ? undefined : suspected("syntax", `the shell takes ${name} for a command`);
  }
  const calledHere = line.command.calls.some((call) => posix.basename(call.program) === name);
  const slipFor = calledHere && !isWellKnown(name) ? wellKnownLike(name) : undefined;
  if (slipFor && (!repeat || repeat.repairWorked)) {
    return suspected("unknown-command", `there is no program ${name}; it is a slip for ${slipFor}`, {
      fix: { find: name, replace: slipFor },
    });
  }
  const isPrerequisite = !calledHere && evidence.notFound.includes(name) && install !== "failed" &&
    line.command.calls.some((call) => callsProject(call, setting.binaries)) && !isMentioned(name, plan);
  if (isPrerequisite && !/^(?:xdg-|open$|less$|man$|pb|vi)/.test(name)) {
    return { status: "GAP", reason: "unknown-command", detail: `it needs ${name}, which no document mentions` };
  }
  if (install === "installing") {
    const isOwnScript = evidence.notFound.includes(name) && plan.repository.files.has(name);
    return isOwnScript
      ? suspected("unknown-command", `${name} is not on PATH`, { fix: { find: name, replace: `./${name}` } })
      : lacks;
  }
  if (isWellKnown(name) && !setting.binaries.has(name)) return lacks;
  const isOwn = setting.binaries.has(name) || setting.binaries.has(name.replaceAll("_", "-"));
  if (install !== "passed") {
    if (install === "failed") return skipped("depends-on-failed", `it needs ${name}, and the install failed`);
    return isOwn && install === "skipped"
      ? skipped("depends-on-skipped", `it needs ${name}, and the install was skipped`)
      : lacks;
  }
  if (setting.startedFrom?.kind === "library-install") return lacks;
  if (ledger.missedInstall) return because(ledger.missedInstall, `${name} may come from`);
  const declared = plan.repository.manifests.flatMap((manifest) => manifest.binaries);
  // Another package of the same repository has it.
  const comesSeparately = declared.includes(name) && installed.some((program) => declared.includes(program));
  if (comesSeparately || !calledHere) return lacks;
  const called = new Set(
    plan.documents.flatMap(({ steps }) => steps.flatMap(({ lines }) => lines))
      .flatMap(({ command }) => command.calls.map((call) => posix.basename(call.program))),
  );
  const unused = installed.filter((program) => !called.has(program));
  const noneUsed = unused.length > 0 && unused.length === installed.length;
  const successor = nearest(name, installed) ?? (unused.length === 1 && noneUsed ? unused[0] : undefined);
  if (!isOwn && !noneUsed && !(successor && name.length > 2)) return lacks;
  const provides = installed.length > 0 ? `it provides ${installed.join(", ")}` : "it puts no program on PATH";
  const detail = `the install does not provide ${name}: ${provides}`;
  const repair = successor ? { fix: { find: name, replace: successor } } : {};
  if (declared.includes(name) || isOwn && successor) return failed("rejected", "unknown-command", detail, repair);
  // A name that the docs have only once, a letter away from the program that they keep calling, is a slip.
  const isSlip = successor && edits(name, successor) === 1 && called.has(successor) && mentionsOf(name, plan) === 1;
  if (isSlip) return failed("rejected", "unknown-command", detail, repair);
  // Any other name may be a program of somebody else's, unless the line works with the project's in its place.
  return !(isOwn && bearsName(name, plan.repository)) && (!successor || repeat && !repeat.repairWorked)
    ? lacks
    : suspected("unknown-command", detail, repair);
}

/** A README may keep calling a program that is somebody else's, such as the client of a hosting service. */
function bearsName(name: string, { name: folder, identity, manifests, files }: Repository): boolean {
  return [folder, ...identity.urls, ...manifests.flatMap((manifest) => manifest.name ?? []), ...files]
    .some((known) => packageKey(posix.basename(known)) === packageKey(name));
}
