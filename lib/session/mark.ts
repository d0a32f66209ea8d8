import type { Folders } from "../../runtimes/runtime.ts";
import type { Link } from "./protocol/link.ts";
import type { State } from "./state.ts";
import { firstTracesScript, readTraces, type Traces, TRACES_SCRIPT, undoScript } from "./traces.ts";

/** A moment in a container that it may be taken back to. */
export class Mark {
  private constructor(private readonly link: Link, private readonly traces: Traces, readonly state: State) {}

  /** Undefined where changes cannot be listed. */
  static async take(link: Link, folders: Folders, state: State): Promise<Mark | undefined> {
    const traces = readTraces(await link.aside(firstTracesScript(folders)) ?? "");
    return traces && new Mark(link, traces, state);
  }

  /** Says whether the files are now as they were. Nothing of the session's may be running. */
  async restoreFiles(): Promise<boolean> {
    const now = readTraces(await this.link.aside(TRACES_SCRIPT) ?? "");
    const undo = now && undoScript(this.traces, now);
    return undo !== undefined && await this.link.aside(undo) !== undefined;
  }
}
