/** Programs that a reader knows, and that are therefore not the project's. */
import { hasRole } from "../ecosystems/roles.ts";
import {
  CONTAINER_TOOLS,
  DEBIAN_MANAGERS,
  EDITORS,
  FOREIGN_MANAGERS,
  names,
  PLAIN_TOOLS,
  SHELLS,
  SILENT_TOOLS,
} from "./programs.ts";

/** Of languages that have no folder in lib/ecosystems. */
const OTHER_TOOLCHAINS = names("perl cpan cpanm swift zig stack cabal ghc opam mix luarocks lua");

const OTHER_TOOLS = names(`
  ls pwd mkdir rmdir rm cp mv ln touch chmod chown find xargs which type command source . eval exec exit set unset alias
  for while until if case function sleep wait kill pkill killall ps top env sudo doas su time timeout nohup watch man tset
  less more tree file stat du df date whoami id uname hostname tar zip unzip bzip2 xz curl wget http ssh scp rsync nc
  ping dig git gh hg svn openssl gpg ssh-keygen install ldconfig mktemp dd pushd popd open xdg-open pbcopy pbpaste xclip
  kubectl helm terraform aws gcloud az systemctl service journalctl crontab sqlite3 psql mysql redis-cli pre-commit
  basename dirname realpath readlink shuf history clear mount umount reboot shutdown
`);

const WELL_KNOWN = new Set([
  PLAIN_TOOLS,
  SHELLS,
  FOREIGN_MANAGERS,
  DEBIAN_MANAGERS,
  CONTAINER_TOOLS,
  EDITORS,
  OTHER_TOOLS,
].flatMap((set) => [...set]));

export function isToolchainProgram(program: string): boolean {
  return hasRole("known", program) || OTHER_TOOLCHAINS.has(program);
}

export function isWellKnown(program: string): boolean {
  return WELL_KNOWN.has(program) || isToolchainProgram(program);
}

/** The well-known program that this is with two letters swapped. One letter more or less makes too many real names. */
export function wellKnownLike(name: string): string | undefined {
  return name.length < 4 ? undefined : swapsOf(name).find(isWellKnown);
}

export function swapsOf(word: string): string[] {
  return [...word.slice(1, 40)].map((letter, at) => word.slice(0, at) + letter + word[at] + word.slice(at + 2))
    .filter((other) => other !== word);
}

/** They work on hosts, keys, devices and services, which differ from one machine to the next. */
const MACHINE_TOOLS = names(`
  curl wget http ssh scp rsync nc ping dig openssl gpg ssh-keygen systemctl service journalctl crontab psql mysql redis-cli
  mount umount ps top pkill killall df man
`);

/** Whether a program's failure may be the machine's doing. That of an unknown one always may. */
export function dependsOnMachine(program: string): boolean {
  return MACHINE_TOOLS.has(program) ||
    /^[a-z][\w.-]*$/.test(program) && !isWellKnown(program) && !SILENT_TOOLS.has(program);
}
