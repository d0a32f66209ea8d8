import { quote } from "../shell/quote.ts";
import type { Access } from "./evidence.ts";
import type { Session } from "./session.ts";
import SOURCE from "./guest/trace.c" with { type: "text" };

/** What every program reads on its way up, and that says nothing about what it lacked. */
const ROUTINE = String.raw`^(open|stat) [0-9]+ (/(proc|sys|lib\w*|usr/(local/)?(lib|share|include|go)\w*|opt)/|` +
  String.raw`.*/((site-packages|node_modules|__pycache__|\.cache)(/|$)|\.git/))`;
const MOST_ACCESSES = 3000;

/** Watches what a line opens, starts and connects to. */
export class Tracer {
  private constructor(private readonly session: Session, private readonly folder: string) {}

  /** Undefined where there is no C compiler, or tracing is not allowed. */
  static async build(session: Session): Promise<Tracer | undefined> {
    const folder = `${session.folders.scratch}/tracer`;
    const { code } = await session.ask([
      `mkdir -p ${quote(folder)} && cd ${quote(folder)}`,
      `{ [ -x trace ] || printf %s ${quote(SOURCE)} | command -p cc -w -x c -o trace -; }`,
      `./trace log /bin/sh -c : && grep -q '^exec 0' log`,
    ].join(" && "));
    return code === 0 ? new Tracer(session, folder) : undefined;
  }

  /** For `RunOptions.under`. */
  get command(): string[] {
    return [`${this.folder}/trace`, `${this.folder}/log`];
  }

  /** Of the last line that ran under it, in order, each once. */
  async accesses(): Promise<Access[]> {
    const { stdout } = await this.session.ask(
      `PATH=/usr/bin:/bin; grep -avE ${quote(ROUTINE)} ${
        quote(`${this.folder}/log`)
      } | awk '!seen[$0]++' | tail -n ${MOST_ACCESSES}`,
    );
    return [...stdout.matchAll(/^(connect|exec|open|stat|read) (\d+) (.+)$/gm)]
      .map(([, call, errno, target]) => ({ call: call as Access["call"], errno: Number(errno), target }));
  }
}
