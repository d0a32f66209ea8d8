/** What an interactive bash says on stderr of its own accord: about its jobs, and about having no terminal. */

const JOB_STARTED = /^\[(\d+)\] \d+\n/gm;
const REST_OF_LINE = String.raw`(?:'[^']*'|"[^"]*"|\\.|.)*\n?`;
const WITH_HEREDOC = String.raw`.*(?<!<)<<-? ?['"\\]?(?<tag>\w+).*\n(?:.*\n)*?\k<tag>\n\n?`;
/** Bash lays a compound command out over several lines, and then names its folder if that has changed. */
const COMMAND = String
  .raw`(?:${WITH_HEREDOC}|${REST_OF_LINE})(?:(?: {4}|\}|\(wd now: |(?:do|done|else|fi|esac)\b)${REST_OF_LINE})*`;
const JOB_CHANGED = new RegExp(String.raw`\[(\d+)\][-+ ] {2}(Exit \d+|[A-Z][a-z]+(?: [a-z]+)*) {2,}${COMMAND}`, "g");
const JOB_STOPPED = new RegExp(String.raw`\n\[\d+\][-+ ] {2}Stopped {2,}${COMMAND}`, "g");
const NO_TERMINAL = /bash: (?:\[\d+: \d+ \(\d+\)\] tcsetattr|child setpgid).*\n/g;
/** Under `set -v` bash echoes the hooks as it reads them. */
const ECHOED_HOOK = /^\n?\{ \\__kibble_.*\n/gm;

const CODES: Readonly<Record<string, number>> = {
  "Done": 0,
  "Hangup": 129,
  "Interrupt": 130,
  "Aborted": 134,
  "Killed": 137,
  "Segmentation fault": 139,
  "Terminated": 143,
};

/** Takes out of a text the notices found on stderr. Only those count: `jobs` and R print much the same on stdout. */
export function withoutNotices(text: string, stderr: string, startedJobs: boolean): string {
  const patterns = [JOB_STOPPED, JOB_CHANGED, NO_TERMINAL, ECHOED_HOOK, ...(startedJobs ? [JOB_STARTED] : [])];
  return patterns.flatMap((pattern) => stderr.match(pattern) ?? []).reduce<string>(without, text);
}

/** Bash writes a long notice line by line, so other output may stand between its lines. */
function without(text: string, notice: string): string {
  if (text.includes(notice)) return text.replace(notice, "");
  let from = 0;
  for (const line of notice.trimStart().split(/(?<=\n)/)) {
    from = text.indexOf(line, from);
    if (from < 0) break;
    text = text.slice(0, from) + text.slice(from + line.length);
  }
  return text;
}

export interface JobChange {
  /** Bash's number for the job, which it uses again later. */
  readonly job: number;
  /** It has just been started with `&`, or stopped. */
  readonly began: boolean;
  readonly code?: number;
}

export function jobChanges(stderr: string): JobChange[] {
  return [...stderr.matchAll(JOB_STARTED), ...stderr.matchAll(JOB_CHANGED)].map(([, job, status = "Stopped"]) => ({
    job: Number(job),
    began: status === "Stopped",
    code: status.startsWith("Exit ") ? Number(status.slice(5)) : CODES[status],
  }));
}
