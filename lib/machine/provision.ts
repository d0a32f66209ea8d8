import { RuntimeError } from "../../runtimes/runtime.ts";
import { archiveTree, type Sending } from "../repo/archive/archive.ts";
import type { Repository } from "../repo/repository.ts";
import { archiveFiles } from "../repo/archive/tar.ts";
import type { Session } from "../session/session.ts";
import { quote } from "../shell/quote.ts";
import type { RunContext } from "./context.ts";
import SUDO from "./guest/sudo.sh" with { type: "text" };
import { toolkitOf, TOOLKITS } from "../ecosystems/toolkits.ts";

export const CA_VARIABLES = ["SSL_CERT_FILE", "CURL_CA_BUNDLE", "GIT_SSL_CAINFO", ...gathered("caVariables")];
/** Where a reader's own installers put programs, and which a reader therefore has on PATH. */
const USER_FOLDERS = [".local/bin", "bin", ...gathered("userFolders")];

/** Builds size themselves by the host's cores, and on a large one would pass the limit on processes. */
const AT_MOST_8_JOBS = `[ "$(nproc)" -le 8 ] || export ${
  ["OMP_NUM_THREADS", "CMAKE_BUILD_PARALLEL_LEVEL", ...gathered("jobVariables")].map((name) => `${name}=8`).join(" ")
}`;

function gathered(key: "caVariables" | "userFolders" | "jobVariables" | "environment" | "imageRepairs"): string[] {
  return TOOLKITS.flatMap((toolkit) => toolkit[key] ?? []);
}

/** Where curl leaves the headers of its last answers. */
export function headersFile(session: Session): string {
  return `${session.folders.scratch}/http-headers`;
}

export function treeFolder(session: Session, repository: Repository): string {
  return `${session.folders.work}/${repository.name}`;
}

/** Sent to the work folder, since a folder that may not exist yet costs the engine a side command. */
export function sendTree(session: Session, repository: Repository, sending?: Sending): Promise<void> {
  return session.put(session.folders.work, archiveTree(repository, sending));
}

/** Runs kibble's own set-up in the session's shell, so that its folder and variables stay. */
export async function arrange(session: Session, script: string, timeoutSeconds = 120): Promise<void> {
  const { code, end, output } = await session.run(script, { timeoutSeconds, background: "never" });
  if (code !== 0 || end !== "exited") {
    throw new RuntimeError(
      `Cannot prepare the sandbox: ${output.trim().slice(-400) || end}; its image needs bash, git and coreutils`,
    );
  }
}

export function exports(variables: Readonly<Record<string, string>>): string[] {
  return Object.entries(variables).map(([name, value]) => `export ${name}=${quote(value)}`);
}

/** Turns a fresh image into a reader's machine with a copy of the repository. */
export async function provision(
  session: Session,
  repository: Repository,
  run: RunContext,
  sending?: Sending,
): Promise<void> {
  const { scratch } = session.folders;
  const { caCertificates, env } = run.options;
  const bundle = quote(`${scratch}/ca-bundle.pem`);
  const stores = TOOLKITS.filter((toolkit) =>
    repository.manifests.length === 0 || repository.manifests.some(({ toolchain }) => toolkitOf(toolchain) === toolkit)
  ).flatMap(({ trustCertificates }) => trustCertificates ?? []);
  await Promise.all([
    session.put(
      scratch,
      archiveFiles([
        { path: "bin/sudo", contents: SUDO, mode: 0o755 },
        { path: "http-headers", contents: "", mode: 0o666 },
        // In a terminal, curl draws no meter beside what it fetches.
        { path: ".curlrc", contents: `no-progress-meter\ndump-header = ${JSON.stringify(headersFile(session))}\n` },
        ...(caCertificates ? [{ path: "ca.pem", contents: caCertificates }] : []),
      ]),
    ),
    sendTree(session, repository, sending),
  ]);
  await arrange(
    session,
    [
      `export PATH=${quote(`${scratch}/bin`)}:"$PATH"${USER_FOLDERS.map((folder) => `:"$HOME/${folder}"`).join("")}`,
      `export USER="\${USER:-$(id -un)}" LANG="\${LANG:-C.UTF-8}" SHELL=/bin/bash`,
      ...exports({
        TERM: "xterm-256color",
        CURL_HOME: scratch,
        DEBIAN_FRONTEND: "noninteractive",
        GIT_TERMINAL_PROMPT: "0",
      }),
      ...(caCertificates
        ? [
          `{ cat /etc/ssl/certs/ca-certificates.crt 2>/dev/null; cat ${quote(`${scratch}/ca.pem`)}; } > ${bundle}`,
          ...CA_VARIABLES.map((name) => `export ${name}=${bundle}`),
        ]
        : []),
      AT_MOST_8_JOBS,
      ...gathered("environment"),
      ...(run.opened?.guarantees.clean ? [...gathered("imageRepairs"), ...caCertificates ? stores : []] : []),
      `printf '[user]\\nname = Reader\\nemail = reader@example.com\\n[safe]\\ndirectory = *\\n' >> "$HOME/.gitconfig"`,
      ...exports(env),
    ].join("\n"),
  );
}

/** With no network, package managers would wait through their retries before saying so. */
export function failFastOffline(network: boolean): string {
  const variables = Object.assign({ KIBBLE_OFFLINE: "1" }, ...TOOLKITS.map(({ offline }) => offline));
  return network ? `unset ${Object.keys(variables).join(" ")}` : exports(variables).join("\n");
}

/** Makes the copy a repository of one commit, with the real one's branch and nearest tag. */
export async function commitTree(session: Session, repository: Repository, run: RunContext): Promise<void> {
  // Of the official images, only PHP's lacks it.
  if ((await session.ask("type -P git")).code !== 0) await installPackages(session, ["git"], run);
  const { branch = "main", tag } = repository.identity;
  const git = `git -C ${
    quote(treeFolder(session, repository))
  } -c core.autocrlf=false -c core.compression=0 -c gc.auto=0`;
  await arrange(
    session,
    [
      `${git} init -q`,
      `${git} symbolic-ref HEAD ${quote(`refs/heads/${branch}`)}`,
      `${git} add -Af`,
      `${git} commit -q --allow-empty -m 'The working tree'`,
      ...(tag ? [`${git} update-ref ${quote(`refs/tags/${tag}`)} HEAD`] : []),
    ].join(" && "),
    600,
  );
}

/** A server that its package started would not survive the snapshot, and would leave stale locks in it. */
const NO_DAEMONS = "echo exit 101 > /usr/sbin/policy-rc.d; chmod +x /usr/sbin/policy-rc.d";

/** Installs Debian packages. One that cannot be had is a warning: the lines that miss it will say so. */
export async function installPackages(session: Session, packages: readonly string[], run: RunContext): Promise<void> {
  if (packages.length === 0) return;
  const install = "apt-get install -qy --no-install-recommends";
  const list = packages.map(quote).join(" ");
  const script =
    `${NO_DAEMONS}; apt-get update -q >&2; ${install} ${list} >&2 || for p in ${list}; do ${install} "$p" >&2 || echo "$p"; done; apt-get clean`;
  const possible = run.hasNetwork("install") && run.opened?.guarantees.installs;
  const answer = possible ? await session.ask(script, run.options.installTimeoutSeconds) : undefined;
  const missing = answer?.code === 0 ? answer.stdout.split("\n").filter(Boolean) : packages;
  if (missing.length > 0) run.warnings.add(`Debian packages that could not be installed: ${missing.join(", ")}`);
}
