/**
 * Follows a Dockerfile in sandboxes of kibble's own. An engine's builder would run it with more privileges, could read the
 * host's files and credentials, and would leave its cache behind.
 */
import { posix } from "node:path";
import { DockerfileParser, type Instruction, type JSONInstruction, type PropertyInstruction } from "dockerfile-ast";
import type { RunContext } from "../machine/context.ts";
import { quote } from "../shell/quote.ts";
import { Box, type Shell } from "./box.ts";
import type { Images, Runnable } from "./images.ts";
import { interpolate } from "./interpolate.ts";
import { Failure, failureWithLog, neverGranted, unsupported, type Variables } from "./spec.ts";

export interface Recipe {
  /** Both are whole paths in the session. */
  readonly context: string;
  readonly dockerfile: string;
  readonly target?: string;
  readonly args: Variables;
}

interface Surroundings {
  readonly run: RunContext;
  readonly images: Images;
  readonly shell: Shell;
  readonly signal: AbortSignal;
}

const NO_EFFECT = /^(?:LABEL|MAINTAINER|VOLUME|STOPSIGNAL|HEALTHCHECK)$/;
const PLATFORM = { TARGETOS: "linux", TARGETARCH: Deno.build.arch === "aarch64" ? "arm64" : "amd64" };

/** The names, modes and contents of all the files in the current folder. */
const FINGERPRINT = `{ find . -printf '%p %m %l\\n'; find . -type f -exec sha256sum {} +; } | sort | sha256sum`;

/** Services often share one Dockerfile, and an experiment replays the whole page. */
const finished = new WeakMap<RunContext, Map<string, Runnable>>();

/** The same recipe on the same files is followed once in a run. */
export async function build(recipe: Recipe, around: Surroundings): Promise<Runnable> {
  const { run, shell, images } = around;
  const text = await shell(`cat ${quote(recipe.dockerfile)}`);
  if (text === "") {
    throw new Failure(`open ${posix.relative(recipe.context, recipe.dockerfile)}: No such file or directory`);
  }
  const files = await shell(`cd ${quote(recipe.context)} && ${FINGERPRINT}`);
  const key = JSON.stringify([recipe, text, files, images.builtNamedIn(text + JSON.stringify(recipe.args))]);
  const known = finished.get(run) ?? new Map<string, Runnable>();
  finished.set(run, known);
  if (!known.has(key)) known.set(key, await follow(text, recipe, around));
  return known.get(key)!;
}

async function follow(text: string, recipe: Recipe, around: Surroundings): Promise<Runnable> {
  const globals: Record<string, string> = { ...PLATFORM };
  const stages: Stage[] = [];
  for (const instruction of DockerfileParser.parse(text).getInstructions()) {
    if (instruction.getKeyword() === "FROM") stages.push(new Stage(instruction, [...stages], globals, recipe, around));
    else if (stages.length > 0) stages.at(-1)!.instructions.push(instruction);
    else for (const [name, value] of pairsIn(instruction, globals)) globals[name] = recipe.args[name] ?? value ?? "";
  }
  const last = recipe.target ? stages.find(({ name }) => name === recipe.target) : stages.at(-1);
  if (!last) throw new Failure(`the Dockerfile has no stage ${recipe.target ?? "at all"}`);
  return await last.built();
}

class Stage {
  readonly instructions: Instruction[] = [];
  readonly name?: string;
  readonly #base: string;
  readonly #args: Record<string, string> = {};
  #built?: Promise<Runnable>;
  #shell: readonly string[] = ["/bin/sh", "-c"];
  #context?: Promise<string>;

  constructor(
    from: Instruction,
    private readonly earlier: readonly Stage[],
    private readonly globals: Variables,
    private readonly recipe: Recipe,
    private readonly around: Surroundings,
  ) {
    [this.#base, , this.name] = wordsOf(from).map((word) => interpolate(word, globals));
  }

  /** Only the stages that the target needs are built. */
  built(): Promise<Runnable> {
    return this.#built ??= this.#build();
  }

  #imageNamed(name: string): Promise<Runnable> {
    if (name === "scratch") unsupported("FROM scratch, which has no shell");
    const stage = this.earlier.find((stage, index) => stage.name === name || String(index) === name);
    return stage?.built() ?? this.around.images.get(name);
  }

  async #build(): Promise<Runnable> {
    const { run } = this.around;
    let state = await this.#imageNamed(this.#base);
    const box = await Box.open(run, { from: state.image, network: run.hasNetwork("install") });
    try {
      for (const instruction of this.instructions) state = { ...state, ...await this.#follow(instruction, state, box) };
      await box.shell(`rm -rf ${box.sandbox.folders.scratch}/*`);
      return { ...state, image: await box.sandbox.snapshot() };
    } finally {
      await box.sandbox.remove();
    }
  }

  async #follow(instruction: Instruction, state: Runnable, box: Box): Promise<Partial<Runnable> | void> {
    const keyword = instruction.getKeyword();
    const env = { ...this.#args, ...state.env };
    const words = () => wordsOf(instruction).map((word) => interpolate(word, env));
    const command = () => jsonIn(instruction) ?? [...this.#shell, scriptOf(instruction)];
    switch (keyword) {
      case "RUN":
        for (const flag of flagsOf(instruction)) {
          if (/^--(?:network=host|security)/.test(flag)) neverGranted(`RUN ${flag}`);
          if (!/^--mount=.*type=(?:cache|tmpfs)/.test(flag)) unsupported(`RUN ${flag}`);
        }
        return await this.#execute(box, instruction, { ...state, entrypoint: [], command: command(), env });
      case "COPY":
      case "ADD":
        return await this.#copy(box, instruction, words(), { ...state, env });
      case "ENV":
        return {
          env: {
            ...state.env,
            ...Object.fromEntries(pairsIn(instruction, env).map(([name, value]) => [name, value ?? ""])),
          },
        };
      case "ARG":
        for (const [name, value] of pairsIn(instruction, env)) {
          this.#args[name] = this.recipe.args[name] ?? value ?? this.globals[name] ?? "";
        }
        return;
      case "WORKDIR": {
        const folder = posix.resolve(state.folder || "/", words()[0]);
        await box.shell(
          `[ -d ${quote(folder)} ] || { mkdir -p ${quote(folder)}; chown ${quote(state.user ?? "0")} ${
            quote(folder)
          }; }`,
        );
        return { folder };
      }
      case "USER":
        return { user: words()[0] };
      case "EXPOSE":
        return { exposed: [...state.exposed, ...words().map((port) => parseInt(port))] };
      case "SHELL":
        return void (this.#shell = command());
      case "CMD":
        return { command: command() };
      case "ENTRYPOINT": {
        const hasOwnCommand = this.instructions.some((other) => other.getKeyword() === "CMD");
        return { entrypoint: command(), command: hasOwnCommand ? state.command : [] };
      }
    }
    if (!NO_EFFECT.test(keyword)) unsupported(`the Dockerfile instruction ${keyword}`);
  }

  async #execute(box: Box, instruction: Instruction, launch: Runnable): Promise<void> {
    const { code, stdout, stderr } = await box.execute(launch, this.around.signal);
    const place = `${posix.basename(this.recipe.dockerfile)}:${instruction.getRange().start.line + 1}`;
    if (code !== 0) throw failureWithLog(`${place} exited ${code}`, stdout.slice(-2000) + stderr.slice(-4000));
  }

  async #copy(box: Box, instruction: Instruction, words: readonly string[], state: Runnable): Promise<void> {
    const flags = Object.fromEntries(flagsOf(instruction).map((flag) => interpolate(flag, state.env!).split("=")));
    const { "--from": from, "--chown": owner, "--chmod": mode, "--link": _, ...others } = flags;
    const sources = words.slice(0, -1);
    const special = instruction.getKeyword() === "ADD" ? /^<<|:\/\/|^git@|\.(?:tar(?:\.\w+)?|tgz)$/ : /^<</;
    const odd = Object.keys(others)[0] ?? sources.find((source) => special.test(source));
    if (odd) unsupported(`${instruction.getKeyword()} ${odd}`);
    const patterns = sources.map((source) => `./${source}`.replace(/[^\w*?[\]./-]/g, "\\$&")).join(" ");
    const root = from ? await this.#fetchFrom(from, patterns, box) : await (this.#context ??= this.#fetchContext(box));
    const target = quote(
      posix.resolve(state.folder || "/", words.at(-1)!) + (/(?:^|\/)\.?$/.test(words.at(-1)!) ? "/" : ""),
    );
    const script = `set -e; to=${target}
      for from in ${patterns}; do
        case $from in *[*?]*) continue ;; esac
        [ -e "$from" ] || { echo "\${from#./}: No such file or directory" >&2; exit 1; }
        ${owner ? `chown -R ${quote(owner)} "$from"` : ""}
        ${mode ? `chmod -R ${quote(mode)} "$from"` : ""}
        if [ -d "$from" ]; then mkdir -p "$to"; ${owner ? `chown ${quote(owner)} "$to";` : ""}
          find "$from/." -mindepth 1 -maxdepth 1 -exec cp -a {} "$to" ';'
        else mkdir -p "\${to%/*}/"; cp -p "$from" "$to"; fi
      done`;
    await this.#execute(box, instruction, {
      ...state,
      entrypoint: [],
      command: ["/bin/sh", "-c", script],
      folder: root,
      user: "0",
    });
  }

  async #fetchContext(box: Box): Promise<string> {
    const { shell } = this.around;
    const context = quote(this.recipe.context);
    const rules = (await shell(`cat ${context}/.dockerignore`)).split(/\r?\n/).filter((line) => /^[^#\s]/.test(line));
    // tar cannot take an exclusion back, and too many files do less harm than too few.
    const excluded = rules.some((rule) => rule.startsWith("!"))
      ? []
      : rules.map((rule) => rule.trim().replace(/^\.?\/|\/$/g, ""));
    const flags = excluded.map((rule) => quote(`--exclude=${rule.startsWith("**/") ? rule.slice(3) : `./${rule}`}`));
    const folder = `${box.sandbox.folders.scratch}/context`;
    await box.receive(shell, `--no-wildcards-match-slash ${flags.join(" ")} -C ${context} .`, folder);
    return folder;
  }

  async #fetchFrom(name: string, patterns: string, box: Box): Promise<string> {
    const source = await Box.open(this.around.run, { from: (await this.#imageNamed(name)).image, network: false });
    const folder = `${box.sandbox.folders.scratch}/from-${crypto.randomUUID()}`;
    await box.receive((script) => source.shell(`cd /; ${script}`), patterns, folder).finally(source.sandbox.remove);
    return folder;
  }
}

function flagsOf(instruction: Instruction): string[] {
  return (instruction as JSONInstruction).getFlags?.().map((flag) =>
    [`--${flag.getName()}`, flag.getValue() ?? []].flat().join("=")
  ) ?? [];
}

function jsonIn(instruction: Instruction): string[] | undefined {
  const list = instruction as JSONInstruction;
  return list.getClosingBracket?.() ? list.getJSONStrings().map((word) => JSON.parse(word.getValue())) : undefined;
}

function wordsOf(instruction: Instruction): string[] {
  return jsonIn(instruction) ?? instruction.getArguments().map((word) => word.getValue().replace(/^"(.*)"$/, "$1"));
}

function scriptOf(instruction: Instruction): string {
  const script = instruction.getTextContent().replace(/^\w+\s+(?:--\S+\s+(?:\\\s+)?)*/, "")
    .replace(/(?<=\\\s*\n)(?:\s*#.*\n)+/g, "").replace(/\\[ \t]*\r?\n/g, "");
  // A here-document with no command before it is the script itself.
  return /^<<\S+\s*\n/.test(script) ? script.trimEnd().split("\n").slice(1, -1).join("\n") : script;
}

function pairsIn(instruction: Instruction, env: Variables): [string, string | undefined][] {
  return ((instruction as PropertyInstruction).getProperties?.() ?? []).map((pair) => {
    const value = pair.getValue();
    return [pair.getName(), value === null ? undefined : interpolate(value, env)];
  });
}
