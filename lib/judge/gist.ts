import { lineMatching } from "./case.ts";

/** A pointer to a log, progress, a warning, a usage line, or a runner's word that something under it failed. */
const SAYS_NOTHING =
  /\b(?:complete|debug|full|detailed) log\b|^see \S+\.log\b|^go: downloading |^npm (?:error|ERR!)(?: (?:code|errno|syscall|path|command) .*)?\s*$|^(?:\S+ ){0,2}\[?\w*warn(?:ing)?\b|^\s*usage:|^g?make(?:\[\d+\])?: \*\*\* \[|^\s+at |^\(Use `node|^> |^Try ['`]/i;

/** A line number in kibble's own script, which means nothing to the reader. */
const SHELLS_PLACE = /^\S*\/bash: line \d+: /gm;

/** The one line of a complaint that says most. `also` is its other stream, for when the first names no cause. */
export function gist(whole: string, also = ""): string | undefined {
  const telling = (text: string) =>
    text.replace(SHELLS_PLACE, "").split("\n").filter((line) => !SAYS_NOTHING.test(line.slice(0, 500))).join("\n")
      .trim();
  const [complaint, other] = [telling(whole), telling(also)];
  if (/^Traceback/m.test(complaint)) {
    return complaint.split("\n").findLast((line) => /^[\w.]+(?::|$)/.test(line))?.slice(0, 200) ?? errorIn(complaint);
  }
  const lastOfOther = complaint ? undefined : other.split("\n").at(-1);
  return errorIn(complaint) ?? errorIn(other) ??
    ((lastOfOther || complaint || whole.trim()).split("\n")[0].trim().slice(0, 200) || undefined);
}

function errorIn(text: string): string | undefined {
  return lineMatching(text, /^\[?\w*Error\b/) ??
    lineMatching(
      text,
      /^(?!\s*throw ).*\b(?:error|fatal|panic|cannot|failed|no such|not found|unknown|unrecogni[sz]ed|invalid)\b/i,
    );
}
