/**
 * What a session has left in its container. On an overlay, any change renews the change time of every folder above it
 * that had none yet, so a walk that skips the folders older than the container finds all changes in milliseconds.
 */
import { posix } from "node:path";
import type { Folders } from "../../runtimes/runtime.ts";
import { quote } from "../shell/quote.ts";
import { bash } from "./protocol/wire.ts";

/** Past this, a listing costs about what a new container does. */
const LISTING_BYTES = 400_000;
/** Ends a record. No path holds two slashes. */
const END = "//\n";

interface Entry {
  /** Type, mode and owner; for all but a folder, also the change time. */
  readonly identity: string;
  readonly modified: string;
  /** A folder whose entries are listed too. */
  readonly opened: boolean;
}

export interface Traces {
  /** What the kernel remembers: packets, connections and System V objects. */
  readonly kernel: string;
  readonly entries: ReadonlyMap<string, Entry>;
}

/** `list` runs a search, and says "whole" after it unless it failed or was cut short. */
const LISTING = bash`export LC_ALL=C PATH=/usr/bin:/bin
folder='%m %U:%G\t%T@\t'
file=(! -type d -printf '%y %m %U:%G %C@\t\t\t%p${END}')
opened=(-printf "$folder"'opened\t%p${END}') closed=(-printf "$folder"'\t%p${END}' -prune)
skipped=('(' -path /proc -o -path /sys -o -path /dev/pts ')' -prune)
list() { { "$@" && printf 'whole${END}'; } | head -c ${LISTING_BYTES}; printf '${END}cut${END}'; }`;

/** Lists what differs from the image. It lists nothing on another kind of file system, or without GNU's tools. */
export const TRACES_SCRIPT = bash`${LISTING}
[[ $(stat -f -c %T /) == overlay* ]] && born=$(stat -c %.2W /) && [[ $born == [1-9]* ]] || exit
born=$((\${born/./} - 1)) mounts=()
while read -r _ path _ options _; do
  case $path/ in // | /proc/* | /sys/* | /dev/pts/) ;; *) [[ $options == ro,* ]] || mounts+=("$path") ;; esac
done </proc/self/mounts
changes() {
  find / -xdev "\${skipped[@]}" -o "\${file[@]}" \
    -o -newerct "@\${born%??}.\${born: -2}" "\${opened[@]}" -o "\${closed[@]}" &&
  find "\${mounts[@]}" -xdev "\${skipped[@]}" -o "\${file[@]}" -o "\${opened[@]}"
}
grep -hE '^(Ip|Tcp): [0-9]|^ *-?[0-9]+ ' /proc/net/snmp /proc/sysvipc/*
printf '${END}'
list changes`;

/** The same, and then the folders that documents usually write in, so that what they add there can be told apart. */
export function firstTracesScript({ work, home }: Folders): string {
  const depths = [[work, 3], [home, 2], ["/tmp", 1]] as const;
  const listings = depths.map(([folder, depth]) => {
    const deepest = quote(folder + "/*".repeat(depth));
    return bash`list find ${quote(folder)} -xdev "\${file[@]}" -o -path ${deepest} "\${closed[@]}" -o "\${opened[@]}"`;
  });
  return [TRACES_SCRIPT, ...listings].join("\n");
}

/** Only whole listings count. Undefined without the one that starts at the root. */
export function readTraces(output: string): Traces | undefined {
  const [kernel, ...records] = output.split(END);
  const entries = new Map<string, Entry>();
  let listing: [string, Entry][] = [];
  for (const record of records) {
    if (record === "whole") {
      for (const [path, entry] of listing) if (entry.opened || !entries.has(path)) entries.set(path, entry);
    }
    const [, identity, modified, opened, path] = record.match(/^([^\t]*)\t([^\t]*)\t([^\t]*)\t(.*)/s) ?? [];
    if (path) listing.push([path, { identity, modified, opened: opened !== "" }]);
    else listing = [];
  }
  // A name that is not UTF-8 could not be told from another.
  return entries.has("/") && !output.includes("\uFFFD") ? { kernel, entries } : undefined;
}

/** A script that takes away what was added since `before`. Undefined if anything else changed. */
export function undoScript(before: Traces, now: Traces): string | undefined {
  if (before.kernel !== now.kernel) return undefined;
  const added: string[] = [];
  const touched: string[] = [];
  for (const [path, entry] of now.entries) {
    const earlier = before.entries.get(path);
    if (!earlier) {
      if (before.entries.has(posix.dirname(path))) added.push(path);
    } else if (earlier.identity !== entry.identity || entry.opened && !earlier.opened) return undefined;
    else if (earlier.modified !== entry.modified) touched.push(`touch -m -d @${earlier.modified} ${quote(path)}`);
  }
  const isLost = (path: string) => !now.entries.has(path) && now.entries.get(posix.dirname(path))?.opened;
  if (before.entries.keys().some(isLost)) return undefined;
  const removal = added.length > 0 ? [`rm -rf ${added.map(quote).join(" ")}`] : [];
  return ["PATH=/usr/bin:/bin", ...removal, ...touched].join(" && ");
}
