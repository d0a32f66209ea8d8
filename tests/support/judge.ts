import type { Case, Setting, Verdict } from "../../lib/judge/case.ts";
import { Ledger } from "../../lib/judge/ledger.ts";
import { judgeLine } from "../../lib/judge/line.ts";
import type { Evidence } from "../../lib/session/evidence.ts";
import { type Around, asReadme, planReadme } from "./plan.ts";

/** What a line did; by default it exits 0, or 1 if it has something on stderr. */
export type Happened = Partial<Evidence> & Partial<Pick<Case, "absent" | "empty" | "jobs" | "hadTerminal">>;

/** Judges a README's lines in turn, given what each that runs did. */
export async function judgeReadme(
  readme: string,
  happenings: readonly Happened[],
  around: Around & Partial<Setting> = {},
): Promise<Verdict[]> {
  const plan = await planReadme(asReadme(readme), around);
  const [document] = plan.documents;
  const binaries = new Set([...plan.binaries, ...around.installed ?? []]);
  const setting: Setting = {
    plan,
    document,
    install: "passed",
    installed: ["tool"],
    binaries,
    network: false,
    ...around,
  };
  const ledger = new Ledger(binaries, []);
  const pending = [...happenings];
  return document.steps.flatMap(({ block, lines }) =>
    lines.map((line) => {
      const { absent = [], empty, jobs = [], hadTerminal = false, stdout = "", stderr = "", ...rest } = line.skip
        ? {}
        : pending.shift() ?? {};
      const evidence: Evidence = {
        ...{
          end: "exited",
          code: stderr ? 1 : 0,
          stdout,
          stderr,
          output: stdout + stderr,
          truncated: false,
          seconds: 90,
        },
        ...{
          failures: [],
          statuses: [],
          pipelines: [],
          notFound: [],
          ports: [],
          outOfMemory: false,
          cwd: "/work/tool",
        },
        ...rest,
      };
      const found = {
        line,
        block,
        evidence,
        setting,
        ledger,
        absent,
        empty,
        jobs,
        hadTerminal,
        blockOutput: evidence.output,
      };
      const verdict: Verdict = line.skip ? { status: "SKIP", ...line.skip } : judgeLine(found);
      ledger.note(line, block, verdict, absent);
      return verdict;
    })
  );
}

/** The last line's status and reason, as `FAIL unknown-flag`. */
export async function lastVerdict(
  readme: string,
  happened: Happened | readonly Happened[],
  around?: Around & Partial<Setting>,
): Promise<string> {
  const { status, reason } = (await judgeReadme(readme, [happened].flat(), around)).at(-1)!;
  return reason ? `${status} ${reason}` : status;
}
