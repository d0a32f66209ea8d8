/** The images that a page has built, and those that it names. */
import { type Image, RuntimeError } from "../../runtimes/runtime.ts";
import type { RunContext } from "../machine/context.ts";
import { type Launch, Refusal, variablesOf } from "./spec.ts";

export interface Runnable extends Launch {
  readonly image: Image;
  readonly exposed: readonly number[];
}

export class Images {
  readonly #built = new Map<string, Runnable>();

  constructor(private readonly run: RunContext) {}

  /** A tag is only kibble's own note, so a page cannot replace an image of the user's. */
  tag(name: string, runnable: Runnable): void {
    this.#built.set(shortName(name), runnable);
  }

  isBuilt(name: string): boolean {
    return this.#built.has(shortName(name));
  }

  /** The page's own images that a Dockerfile with this text may start from. */
  builtNamedIn(text: string): Runnable[] {
    const words = new Set(text.split(/[\s"'=]+/).map(shortName));
    return [...this.#built].filter(([name]) => words.has(name)).map(([, runnable]) => runnable);
  }

  async get(name: string): Promise<Runnable> {
    const built = this.#built.get(shortName(name));
    if (built) return built;
    try {
      const image = await this.run.imageNamed(name, true);
      const { Entrypoint, Cmd, WorkingDir, Env, ExposedPorts } = await this.run.opened!.configOf(image);
      return {
        image,
        entrypoint: Entrypoint ?? [],
        command: Cmd ?? [],
        folder: WorkingDir,
        env: variablesOf(Env ?? [], {}),
        exposed: Object.keys(ExposedPorts ?? {}).filter((port) => !port.endsWith("udp")).map((port) => parseInt(port)),
      };
    } catch (error) {
      throw error instanceof RuntimeError ? new Refusal("network", error.message) : error;
    }
  }
}

function shortName(name: string): string {
  return name.replace(/^localhost\/|:latest$/g, "");
}

/** As an engine does it: a new entry point also drops the image's command. */
export function launchOf(image: Launch, changes: Launch): Launch {
  return {
    entrypoint: changes.entrypoint ?? image.entrypoint,
    command: changes.command?.length ? changes.command : changes.entrypoint ? [] : image.command,
    env: { ...image.env, ...changes.env },
    folder: changes.folder ?? image.folder,
    user: changes.user ?? image.user,
  };
}
