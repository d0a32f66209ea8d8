import { setTimeout as sleep } from "node:timers/promises";
import type { Case, Repeat, Setting } from "../judge/case.ts";
import type { PlannedLine } from "../plan/plan.ts";
import type { Evidence } from "../session/evidence.ts";
import type { Session } from "../session/session.ts";
import { Tracer } from "../session/tracer.ts";
import { mentionedPaths } from "../shell/operands.ts";
import { pathWord } from "./files.ts";
import { fetchesLocally } from "../judge/output/shown.ts";
import { headersFile } from "../machine/provision.ts";
import { quote } from "../shell/quote.ts";
import { during } from "../machine/phases.ts";
import type { Services } from "../services/mod.ts";

export type Observation =
  & Pick<Case, "evidence" | "absent" | "empty" | "jobs" | "reachedOut" | "httpStatus" | "refusal">
  & {
    readonly watched?: Omit<Repeat, "repairWorked">;
  };

export interface Conditions {
  readonly timeoutSeconds: number;
  readonly terminal?: boolean;
  /** Note what it tries to reach. Under the tracer, what it does to the shell's state is lost. */
  readonly watch?: "counters" | "tracer";
  /** Paths that a documented step made, which need no looking for. */
  readonly made: ReadonlySet<string>;
}

/** Runs lines and gathers facts about them. Tests put recorded observations in its place. */
export interface Observer {
  observe(line: PlannedLine, conditions: Conditions): Promise<Observation>;
  /** Waits until the last job listens on a port, or ends. */
  awaitServer(seconds: number): Promise<void>;
  stopJob(id: number): Promise<void>;
  jobs(): Promise<Case["jobs"]>;
  lookFor(line: PlannedLine, made: ReadonlySet<string>): Promise<Pick<Case, "absent" | "empty">>;
}

export class SessionObserver implements Observer {
  /** The line that started each job. */
  readonly #jobLines = new Map<number, number>();
  #counters = { refused: 0, unrouted: 0 };
  #tracer?: Promise<Tracer | undefined>;

  constructor(
    private readonly session: Session,
    private readonly setting: Setting,
    private readonly services?: Services,
  ) {}

  async observe(line: PlannedLine, { timeoutSeconds, terminal, watch, made }: Conditions): Promise<Observation> {
    const tracer = watch === "tracer" && !terminal ? await (this.#tracer ??= Tracer.build(this.session)) : undefined;
    if (watch) await this.#countersRisen();
    const headers = (this.#jobLines.size > 0 || this.services) && line.command.calls.some(fetchesLocally) &&
      quote(headersFile(this.session));
    if (headers) await this.session.ask(`: > ${headers}`);
    const execute = () =>
      during("lines", () =>
        this.session.run(line.run, {
          timeoutSeconds,
          terminal,
          under: tracer?.command,
          answers: line.answers,
          stdin: line.stdin,
          readyLog: line.readyLog,
          background: line.background ? "always" : this.setting.install === "installing" ? "never" : "on-port",
        }));
    const [evidence, refusal] = await this.services?.during(line.command.line, execute) ?? [await execute()];
    if (evidence.end === "timeout") await this.services?.abandonLine();
    const statuses = headers
      ? (await this.session.ask(`grep -a ^HTTP/ ${headers}`)).stdout.match(/ \d{3}\b/g)
      : undefined;
    const httpStatus = statuses ? Number(statuses.at(-1)) : undefined;
    const isPlain = isPlainPass(line, evidence) && !httpStatus && !refusal;
    const jobs = isPlain ? [] : await this.jobs();
    if (evidence.job !== undefined) this.#jobLines.set(evidence.job, line.command.line);
    if (isPlain && !watch) return { evidence, absent: [], jobs };
    const risen = watch || !this.setting.network ? await this.#countersRisen() : undefined;
    return {
      evidence,
      ...await this.lookFor(line, made),
      jobs,
      httpStatus,
      refusal,
      reachedOut: !this.setting.network && risen?.unrouted,
      watched: watch && { ...risen!, accesses: await tracer?.accesses() },
    };
  }

  async awaitServer(seconds: number): Promise<void> {
    for (const end = performance.now() + seconds * 1000; performance.now() < end; await sleep(200)) {
      const last = (await this.jobs()).at(-1);
      if (!last?.running || last.ports.length > 0) return;
    }
  }

  stopJob(id: number): Promise<void> {
    return (id < 0 ? this.services! : this.session).stopJob(id);
  }

  async jobs(): Promise<Case["jobs"]> {
    const own = (this.#jobLines.size === 0 ? [] : await this.session.jobs()).flatMap((job) =>
      this.#jobLines.has(job.id) ? { ...job, line: this.#jobLines.get(job.id)! } : []
    );
    return [...await this.services?.jobs() ?? [], ...own].sort((one, other) => one.line - other.line);
  }

  async lookFor({ command }: PlannedLine, made: ReadonlySet<string>): Promise<Pick<Case, "absent" | "empty">> {
    const paths = mentionedPaths(command).filter((path) => !path.includes("$") && !made.has(path));
    if (paths.length === 0) return { absent: [] };
    const probes = paths.map((path) => {
      const word = pathWord(path);
      if (/[*?[]/.test(path)) return `compgen -G ${word} >/dev/null && echo there || echo missing`;
      return `if [ ! -e ${word} ]; then echo missing; elif [ -f ${word} -a ! -s ${word} ]; then echo empty; else echo there; fi`;
    });
    const states = (await this.session.ask(probes.join("\n"))).stdout.split("\n");
    const { files } = this.setting.plan.repository;
    const empty = paths.filter((path, index) => states[index] === "empty" && !files.has(path));
    return { absent: paths.filter((path, index) => states[index] === "missing" || empty.includes(path)), empty };
  }

  /** Since this was last asked. The kernel counts refused connections, and packets for which it had no route. */
  async #countersRisen(): Promise<{ refused: boolean; unrouted: boolean }> {
    const rows = (await this.session.ask("cat /proc/net/snmp")).stdout.split("\n").map((row) => row.split(" "));
    const counter = (name: string) => {
      const at = rows.findIndex((row) => row.includes(name));
      return Number(rows[at + 1]?.[rows[at]?.indexOf(name)] ?? 0);
    };
    const before = this.#counters;
    this.#counters = { refused: counter("AttemptFails"), unrouted: counter("OutNoRoutes") };
    return { refused: this.#counters.refused > before.refused, unrouted: this.#counters.unrouted > before.unrouted };
  }
}

function isPlainPass(line: PlannedLine, { code, stderr, failures, pipelines, statuses }: Evidence): boolean {
  return code === 0 && stderr === "" && failures.length + pipelines.length + statuses.length === 0 &&
    !line.command.shown && !line.outputBlock;
}
