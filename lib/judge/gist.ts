import { lineMatching } from "./case.ts";

/** A pointer to a log, whose name also differs from run to run, Go's progress, or a label of npm's with no words after it. */
const SAYS_NOTHING =
  /\b(?:complete|debug|full|detailed) log\b|^see \S+\.log\b|^go: downloading |^npm (?:error|ERR!)(?: (?:code|errno|syscall|path) \S+)?\s*$/i;

/** The one line of a complaint that says most. */
export function gist(whole: string): string | undefined {
  const complaint = whole.split("\n").filter((line) => !SAYS_NOTHING.test(line)).join("\n").trim() ||
    whole.trim();
  const lines = complaint.split("\n");
  const last = lines.at(-1)!.trim().slice(0, 200);
  if (/^Traceback/m.test(complaint)) return last;
  return lineMatching(complaint, /^\[?\w*Error\b/) ??
    lineMatching(complaint, /^(?!\s*throw ).*\b(?:error|fatal|panic|cannot|failed)\b/i) ??
    (lines[0].trim().slice(0, 200) || undefined);
}
