import { type Case, type Diagnosis, lineMatching, skipped } from "../case.ts";
import { plain } from "../output/plain.ts";

/** What resolvers and TCP stacks say, in the words of the usual runtimes. */
const UNREACHABLE =
  /Could(?: not|n't) resolve (?:host|proxy)|Temporary failure (?:in name resolution|resolving)|Name or service not known|No address associated with hostname|unable to resolve host|Network is unreachable|No route to host|\b(?:EAI_AGAIN|ENOTFOUND|ENETUNREACH|EHOSTUNREACH|ECONNRESET|ETIMEDOUT)\b|dial (?:tcp|udp)\b|dns error|failed to lookup address|TLS handshake timeout|Connection (?:timed out|reset by peer)|Read timed out|NewConnectionError|NameResolutionError|TypeError: fetch failed|spurious network error|certificate verify failed|unable to get local issuer|certificate signed by unknown authority|self[- ]signed certificate in/i;
const OVERLOADED =
  /\b(?:403 Forbidden|407 Proxy|429 Too Many|50[234] (?:Bad Gateway|Service Unavailable|Gateway Time))|returned error: (?:403|429|5\d\d)|rate limit exceeded/i;
/** What a package manager makes of an index that it could not fetch. */
const EMPTY_INDEX = /from versions: none|No matching distribution found|Failed to fetch/;
const REMOTE_URL = /\bhttps?:\/\/(?!localhost|127\.|0\.0\.0\.0|\[::)([\w.-]+)/;

export function networkTrouble({ evidence, setting }: Case): string | undefined {
  const output = plain(evidence.output);
  // curl writes its error straight after its progress meter.
  return lineMatching(output, UNREACHABLE)?.replace(/^[\d\s:-]+/, "") ?? lineMatching(output, OVERLOADED) ??
    (setting.network ? undefined : lineMatching(output, EMPTY_INDEX));
}

export const network: Diagnosis = (broken) => {
  const { line: { command }, setting, breakage } = broken;
  const said = networkTrouble(broken);
  if (said) return skipped("network", `${setting.network ? "a host did not answer" : "it needs the network"}: ${said}`);
  const downloads = command.calls.filter((call) => /^(?:curl|wget)$/.test(call.program));
  const host = downloads.flatMap((call) => call.args).map((arg) => arg.value.match(REMOTE_URL)?.[1]).find(Boolean);
  if (!host) return undefined;
  if (/(?:^|\.)example(?:\.\w+)?$/.test(host)) {
    return skipped("placeholder", `${host} stands for the reader's own host`);
  }
  // With `-s` they fail in silence.
  const couldNotConnect = (downloads[0].program === "curl" ? [5, 6, 7, 28, 35, 56, 60] : [4, 5]).includes(
    breakage.code,
  );
  return couldNotConnect || !setting.network ? skipped("network", `it could not reach ${host}`) : undefined;
};
