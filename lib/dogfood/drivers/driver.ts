import type { Project, Variables } from "../project.ts";
import type { Toolbox } from "../toolbox.ts";

export interface Task {
  readonly project: Project;
  readonly prompt: string;
  readonly toolbox: Toolbox;
  /** The attempt's folder, which is kept. */
  readonly scope: string;
  /** Private, and removed afterwards. */
  readonly scratch: string;
  /** The DOGFOOD_* variables. */
  readonly variables: Variables;
  readonly timeoutSeconds: number;
  readonly signal: AbortSignal;
  /** Masks the text, and adds it to one of the attempt's two logs. */
  log(stream: "stdout" | "stderr", text: string): void;
}

export interface Driver {
  /** A program runs on the host with tools of its own, and its prompt holds the real password. */
  readonly isProgram: boolean;
  /** Gives the last message, which should hold the sentinel. Throws if the driver crashes. */
  follow(task: Task): Promise<string>;
}
