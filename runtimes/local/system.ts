/** What bubblewrap has in place of an image: the host's system folders and toolchains, under a root of our making. */
import { createHash } from "node:crypto";
import { dirname, join } from "node:path";
import type { Environment } from "../adapter.ts";
import { homeOf, outputOf, statOf } from "../program.ts";
import { subfolders, SYSTEM_ENV } from "./folders.ts";
import { findToolchains, isWithin } from "./toolchains.ts";

export const HOME = "/home/reader";

const SYSTEM_FOLDERS = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32"];
/** All that is taken from /etc: what programs need to load, to find each other and to check certificates. */
const FROM_ETC = `alternatives ld.so.cache ld.so.conf ld.so.conf.d os-release debian_version protocols services
  mime.types magic terminfo fonts ssl/certs ssl/cert.pem ssl/openssl.cnf ca-certificates/extracted pki/tls/certs
  pki/tls/cert.pem pki/tls/openssl.cnf pki/ca-trust/extracted crypto-policies`.split(/\s+/);
const OWN_FILES = {
  "etc/passwd": `root:x:0:0::${HOME}:/bin/bash\nnobody:x:65534:65534::/nonexistent:/bin/false\n`,
  "etc/group": "root:x:0:\nnogroup:x:65534:\n",
  "etc/hosts": "127.0.0.1 localhost kibble\n::1 localhost\n",
  "etc/nsswitch.conf": "passwd: files\ngroup: files\nhosts: files dns\n",
};
const INSTALL_FOLDERS = ["bin", "sbin", "lib", "lib64", "libexec", "include", "share", "man"];

export interface System {
  /** Changes when the host's packages or toolchains do. */
  readonly fingerprint: string;
  /** For each mount point, `/` first, its read-only layers from the bottom up. */
  readonly layers: ReadonlyMap<string, readonly string[]>;
  readonly env: Environment;
}

/** A layer keeps a folder for each mount point. */
export function partOf(layer: string, mount: string): string {
  return join(layer, encodeURIComponent(mount));
}

export function systemFolders(): string[] {
  return SYSTEM_FOLDERS.filter((folder) => statOf(folder));
}

export async function assembleSystem(folder: string, env: Environment, network: boolean): Promise<System> {
  const [masks, skeleton] = [join(folder, "masks"), join(folder, "skeleton")];
  const [toolchains, links] = await Promise.all([findToolchains(env), makeRoot(partOf(skeleton, "/"), network)]);
  const candidates = [...new Set([...systemFolders().filter((path) => !links.includes(path)), ...toolchains])];
  const mounts = candidates.filter((path) => !candidates.some((other) => other !== path && isWithin(path, other)));
  const prefixes = ["/usr/local", ...toolchains.filter((root) => root !== "/usr")];

  // A file in one layer hides the folder below it, and a folder in the next layer leaves it empty. Unlike a mount,
  // that cannot be taken off from inside.
  const hidden = (await privatePaths(env, prefixes))
    .filter((path) => ![...mounts, ...prefixes].some((needed) => isWithin(needed, path)));
  // A folder's owner is that of its topmost layer, so these let an ordinary user install as root would.
  const writable = INSTALL_FOLDERS.map((name) => join("/usr", name)).filter(isPlainFolder);
  for (const prefix of prefixes) {
    for (const name of INSTALL_FOLDERS) writable.push(...await foldersUnder(join(prefix, name), 2));
  }

  for (const mount of mounts) {
    const inside = (layer: string, path: string) => join(partOf(layer, mount), path.slice(mount.length));
    const outermost = hidden.filter((path) => !hidden.some((other) => other !== path && isWithin(path, other)));
    Deno.mkdirSync(partOf(masks, mount), { recursive: true });
    for (const path of outermost.filter((path) => isWithin(path, mount))) writeFile(inside(masks, path), "");
    for (const path of [mount, ...outermost, ...writable].filter((path) => isWithin(path, mount))) {
      Deno.mkdirSync(inside(skeleton, path), { recursive: true });
    }
  }
  const layers = mounts.map((mount) => [mount, [mount, partOf(masks, mount), partOf(skeleton, mount)]] as const);
  return {
    fingerprint: fingerprintOf(["/usr/bin", "/usr/lib", ...prefixes.map((prefix) => join(prefix, "bin"))]),
    layers: new Map<string, readonly string[]>([["/", [partOf(skeleton, "/")]], ...layers]),
    env: environmentWith(toolchains),
  };
}

/** Answers the system folders that are only links, as /bin is on most systems. */
async function makeRoot(root: string, network: boolean): Promise<string[]> {
  for (const [path, text] of Object.entries(OWN_FILES)) writeFile(join(root, path), text);
  if (network) writeFile(join(root, "etc/resolv.conf"), await Deno.readTextFile("/etc/resolv.conf").catch(() => ""));
  for (const path of [HOME, "/tmp", "/var/tmp", "/run", "/opt"]) Deno.mkdirSync(join(root, path), { recursive: true });
  for (const path of ["/tmp", "/var/tmp"]) Deno.chmodSync(join(root, path), 0o1777);
  const links = systemFolders().filter((path) => Deno.lstatSync(path).isSymlink);
  // Java's and Python's folders there are linked to from /usr.
  const linkedTo = (await subfolders("/etc")).filter((name) => /^(java-\d+-openjdk|python3\.\d+)$/.test(name));
  const copied = [...FROM_ETC, ...linkedTo].map((name) => `/etc/${name}`).filter(statOf);
  const cp = ["cp", "-RP", "--preserve=timestamps", "--parents", ...links, ...copied, root];
  await outputOf(cp, SYSTEM_ENV).catch((error) => {
    if (!error.message.split("\n").every((line: string) => line.endsWith("Permission denied"))) throw error;
  });
  return links;
}

/** Where a home, a checkout or a registry's token may lie within the folders that are lent. */
async function privatePaths(env: Environment, prefixes: readonly string[]): Promise<string[]> {
  const settings = ["/usr", ...prefixes].map((prefix) => join(prefix, "etc"));
  const paths = [homeOf(env), Deno.cwd(), "/usr/src", "/usr/local/src", ...settings];
  const real = await Promise.all(paths.map((path) => Deno.realPath(path).catch(() => "")));
  const isSystem = (path: string) => INSTALL_FOLDERS.some((name) => path.endsWith(`/${name}`));
  return [...new Set(real)].filter((path) => path && !isSystem(path));
}

function isPlainFolder(path: string): boolean {
  return statOf(path)?.isDirectory === true && Deno.realPathSync(path) === path;
}

async function foldersUnder(folder: string, depth: number): Promise<string[]> {
  if (!isPlainFolder(folder)) return [];
  const names = depth > 0 ? await subfolders(folder) : [];
  return [folder, ...(await Promise.all(names.map((name) => foldersUnder(join(folder, name), depth - 1)))).flat()];
}

function writeFile(path: string, text: string): void {
  Deno.mkdirSync(dirname(path), { recursive: true });
  Deno.writeTextFileSync(path, text);
}

function fingerprintOf(folders: readonly string[]): string {
  const facts = folders.map((folder) => [folder, statOf(folder)?.mtime]);
  return createHash("sha256").update(JSON.stringify(facts)).digest("hex");
}

/** As in the official images, a toolchain installs to a folder on the PATH. */
function environmentWith(toolchains: readonly string[]): Environment {
  const system = SYSTEM_ENV.PATH.split(":");
  const lent = toolchains.map((root) => join(root, "bin")).filter((bin) => !system.includes(bin));
  const PATH = [`${HOME}/go/bin`, `${HOME}/.cargo/bin`, ...lent, ...system].join(":");
  const npm = toolchains.includes("/usr") && { NPM_CONFIG_PREFIX: "/usr/local" };
  return { PATH, HOME, LANG: "C.UTF-8", PIP_BREAK_SYSTEM_PACKAGES: "1", ...npm };
}
