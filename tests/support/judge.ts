import { afterExperiments } from "../../lib/check/example/experiments.ts";
import { followSteps } from "../../lib/check/example/follow.ts";
import { LineRunner } from "../../lib/check/lines.ts";
import { asReadme, planReadme } from "./plan.ts";

const QUIET = { truncated: false, seconds: 9, failures: [], statuses: [], pipelines: [], notFound: [], ports: [] };

/** A recorded line: by default it exits 0, or 1 if it has something on stderr. */
function observationOf(
  { absent = [], empty, jobs = [], stdout = "", stderr = "", accesses = [], refused, httpStatus, ...rest },
  watch,
) {
  const evidence = {
    ...QUIET,
    end: "exited",
    code: stderr ? 1 : 0,
    cwd: "/work/tool",
    stdout,
    stderr,
    output: stdout + stderr,
  };
  return {
    evidence: { ...evidence, ...rest },
    absent,
    empty,
    jobs,
    httpStatus,
    watched: watch && { accesses: watch === "tracer" ? accesses : undefined, refused, unrouted: false },
  };
}

/**
 * Puts a README through the real loop and judge, with a recording for each line that runs. A recording may say what
 * happens `again`, `underTerminal` and once `repaired`; by default the line does the same each time.
 */
export async function judgeReadme(readme, happenings, around = {}) {
  const plan = await planReadme(asReadme(readme), around);
  const [document] = plan.documents;
  const binaries = new Set([...plan.binaries, ...around.installed ?? []]);
  const setting = { plan, document, install: "passed", installed: ["tool"], binaries, network: false, ...around };
  const running = document.steps.flatMap(({ lines }) => lines).filter(({ skip }) => !skip);
  const observer = {
    observe(line, { terminal, watch }) {
      const index = running.findIndex(({ command }) => command.line === line.command.line);
      const happened = happenings[index] ?? {};
      const variant = line.run !== running[index].run ? "repaired" : terminal ? "underTerminal" : watch && "again";
      return observationOf(happened[variant] ?? happened, watch);
    },
    awaitServer() {},
    stopJob() {},
  };
  function replay(steps, trials) {
    const runner = new LineRunner(observer, setting, [], trials);
    return followSteps(steps, {
      create: (file) => runner.ledger.noteFile(file, true),
      run: (line, block) => runner.run(line, block, 90),
    });
  }
  return (await afterExperiments(await replay(document.steps), document.steps, replay)).map(({ verdict }) => verdict);
}

/** The last line's status and reason, as `FAIL unknown-flag`. */
export async function lastVerdict(readme, happened, around?) {
  const { status, reason } = (await judgeReadme(readme, [happened].flat(), around)).at(-1)!;
  return reason ? `${status} ${reason}` : status;
}
