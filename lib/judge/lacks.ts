/** What a line was seen to lack when it ran again. None of this depends on what its error says. */
import { posix } from "node:path";
import type { Access } from "../session/evidence.ts";
import { mentionedPaths } from "../shell/operands.ts";
import { type Case, skipped, type Verdict } from "./case.ts";

const [NOT_PERMITTED, NO_ENTRY, NO_DEVICE, IN_PROGRESS] = [1, 2, 6, 115];
const LOOPBACK = /^(?:(?:::ffff:)?127\.|0\.0\.0\.0:|::1?:\d+$)/;
/** The C library and loggers try these for every program, and do without. */
const OPTIONAL_SOCKET = /nscd|\/dev\/log$|\/systemd\//;
const CREDENTIALS =
  /cred|token|secret|passw(?!d$)|auth|api.?key|\bkeys?\b|licen[cs]e\.|\.pem$|\.(?:aws|kube|ssh|azure|docker)\/|gcloud/i;
/** Logs, other programs' data and mounted disks, which no install provides. */
const MACHINES_DATA = /^\/(?:var\/(?:log|lib|www|mail|spool)|srv|mnt|media)\/./;
export const NOT_THERE =
  /not (?:be )?found|no such|does(?: not|n't) exist|(?:not|n't|unable to) (?:find|locate)|\bno \w+ (?:named|called|with)/i;
/** A program that gives up does so soon after what it missed. */
const LAST_STEPS = 12;

/** A socket, host, port, device, program or credentials that the line tried to use, and that were not there. */
export function seenLack(found: Case): Verdict | undefined {
  const { repeat, evidence } = found;
  if (!repeat) return undefined;
  const { accesses = [], refused, unrouted } = repeat;
  const connects = accesses.filter(({ call }) => call === "connect");
  const socket = connects.find(({ errno, target }) => errno && target[0] === "/" && !OPTIONAL_SOCKET.test(target));
  if (socket) return skipped("missing-tool", `it needs a service at ${socket.target}`);
  const port = connects.findLast(({ errno, target }) => errno && LOOPBACK.test(target) && !/:(?:0|53)$/.test(target));
  if (refused && (port || !repeat.accesses) && !found.jobs.some((job) => job.ports.length > 0)) {
    return skipped(
      "missing-tool",
      `it needs a service${port ? ` on ${port.target}` : ""}, which no documented line starts`,
    );
  }
  const isUnreached = repeat.accesses
    ? outsideConnects(found).some(({ errno }) => !found.setting.network || errno && errno !== IN_PROGRESS && unrouted)
    : unrouted;
  // It looked up a name, and then had no address to connect to.
  const isUnresolved = outsideConnects(found).length > 0 &&
    outsideConnects(found).every(({ target }) => target.endsWith(":53"));
  if (isUnreached || isUnresolved) return skipped("network", "it tried to reach a host, and could not");

  const isDecisive = (access: Access) =>
    evidence.code !== 0 && accesses.indexOf(access) >= accesses.length - LAST_STEPS ||
    mentionsFile(evidence.output, access.target);
  const missed = accesses.filter(({ call, errno }) =>
    call !== "connect" && [NOT_PERMITTED, NO_ENTRY, NO_DEVICE].includes(errno)
  );
  const device = missed.find(({ target }) => /^\/dev\/(?!tty$|fd\/|shm|std|null|pts)/.test(target));
  if (device) return skipped("sandbox-limit", `it needs the device ${device.target}`);
  // The copy is a git repository only where a page calls git, but a reader's clone always is.
  const isGitSought = found.setting.install !== "installing" &&
    missed.some((access) => access.target === `${evidence.cwd}/.git` && isDecisive(access));
  if (isGitSought && /\bgit\b|repositor/i.test(evidence.output)) {
    return skipped("needs-git-history", "it looked for .git, which the sandbox's copy lacks");
  }
  const program = missedPrograms(accesses).findLast(isDecisive);
  if (program) {
    return skipped("missing-tool", `it looked for ${posix.basename(program.target)}, which the container lacks`);
  }
  const secret = missed.filter(({ target }) => /^\/(?:root|home|etc|run|var\/run)\//.test(target))
    .find((access) => CREDENTIALS.test(access.target) && isDecisive(access));
  if (secret) return skipped("credentials", `it looked for the reader's ${secret.target.replace(/^\/root/, "~")}`);
  const data = missed.find(({ target }) => MACHINES_DATA.test(target) && evidence.output.includes(target));
  const isProjects = data?.target.split("/").some((name) => found.setting.binaries.has(name));
  if (data && !isProjects && found.setting.install !== "installing") {
    return skipped("reader-input", `it reads ${data.target} of the reader's machine`);
  }
}

/** Looking up a name counts, even at a resolver on this machine. */
export function outsideConnects({ repeat }: Case): Access[] {
  return (repeat?.accesses ?? []).filter(({ call, target }) =>
    call === "connect" && target[0] !== "/" && (!LOOPBACK.test(target) || target.endsWith(":53"))
  );
}

/** The last try at each program that was looked for along PATH and found nowhere. */
function missedPrograms(accesses: readonly Access[]): Access[] {
  const lookups = accesses.filter(({ call, target }) => call === "exec" || /\/s?bin\/[\w+-][\w.+-]*$/.test(target));
  return [...Map.groupBy(lookups, ({ target }) => posix.basename(target)).values()]
    .filter((tries) => tries.every(({ errno }) => errno === NO_ENTRY))
    .filter((tries) => tries.some(({ call, target }) => call === "exec" || target.startsWith("/usr/bin/")))
    .map((tries) => tries.at(-1)!).filter(({ target }) => !/\.(?:txt|cfg|py|_pth)$/.test(target));
}

/** Files of the current folder that the line tried to read though it does not name them, as a tool does with its project. */
export function unnamedInputs({ repeat, evidence: { cwd }, line: { command }, ledger }: Case): Access[] {
  const named = [...mentionedPaths(command), ...ledger.made].filter((path) => path !== ".")
    .map((path) => posix.resolve(cwd, path));
  return (repeat?.accesses ?? []).filter(({ call }) => call === "open" || call === "stat")
    .map((access) => ({ ...access, target: posix.normalize(access.target) }))
    .filter(({ target }) => target.startsWith(`${cwd}/`) && target.length > cwd.length + 1 && !target.endsWith("/.git"))
    .filter(({ target }) =>
      !named.some((path) => `${target}/`.startsWith(`${path}/`) || path.startsWith(`${target}/`))
    );
}

/** A file of settings, outside the project, that was missing just before the line gave up. */
export function missedSettings({ repeat, line: { command } }: Case): string | undefined {
  // The shell looks for a program in each folder of PATH.
  const isProgram = (path: string) => command.calls.some(({ program }) => path.endsWith(`/${program}`));
  return repeat?.accesses?.slice(-3).findLast(({ errno, target }) =>
    errno === NO_ENTRY && !isProgram(target) &&
    /^\/root\/\.(?!local\/(?:lib|bin)|cargo|node|yarn|terminfo|gitconfig)|^\/etc\/(?!ld\.|terminfo)/.test(target) &&
    !/\/bin\//.test(target)
  )?.target.replace(/^\/root/, "~");
}

export function mentionsFile(output: string, path: string): boolean {
  const name = posix.basename(path);
  return output.split(/[^\w.+-]+/).some((word) => word.replace(/\.$/, "") === name);
}

/** It tried to read its standard input, and the page gives it none. */
export function readsKeyboard({ repeat, line }: Case): boolean {
  return line.stdin === undefined && (repeat?.accesses ?? []).some(({ call }) => call === "read");
}
