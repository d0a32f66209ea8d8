import { Command as Program, CommanderError, Option } from "commander";
import { VERSION } from "../version.ts";
import type { Command } from "./command.ts";
import { Arguments, type Flag, UsageError } from "./flag.ts";

/** A command to run, or the help or version to print. */
export type Invocation = { readonly command: Command; readonly args: Arguments } | { readonly text: string };

export function flagsOf(command: Command): Flag[] {
  return Object.values(command.flags).flat();
}

/** The first command is the default, and `caller` is what help puts before them. Throws a UsageError. */
export function parse(
  words: readonly string[],
  commands: readonly Command[],
  variables: Readonly<Record<string, string>>,
  caller = "kibble",
): Invocation {
  const { flags, operands, literal } = splitWords(words, commands.flatMap(flagsOf));
  if (operands[0] === "help") return parse([...operands.slice(1, 2), "--help"], commands, variables, caller);
  const named = commands.find(({ name }) => name === operands[0]);
  const command = named ?? commands[0];
  const texts = new Map<string, string[]>();
  let printed = "";
  const program = programFor(caller, command, command === commands[0] ? commands : [], texts)
    .configureOutput({ writeOut: (text) => printed += text, outputError: () => {} });
  try {
    program.parse([...flags, "--", ...operands.slice(named ? 1 : 0), ...literal], { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode === 0) return { text: printed };
    throw new UsageError(
      error.message.replace(/^error: /, "").replace(/^(unknown option '[^=']*)=.*'/s, "$1'").replace(
        /\n\((.*)\)$/,
        ". $1",
      ),
    );
  }
  const args = new Arguments(program.args, texts, variables);
  // A bad value is refused now, also where this run would never have read it.
  for (const flag of flagsOf(command)) if (texts.has(flag.name)) args.all(flag);
  return { command, args };
}

/** Gives every flag as `--name=value`, however it was spelt, and sets the operands apart; `literal` follow `--`. */
function splitWords(words: readonly string[], known: readonly Flag[]) {
  const flags: string[] = [];
  const operands: string[] = [];
  const rest = [...words].reverse();
  for (let word = rest.pop(); word !== undefined && word !== "--"; word = rest.pop()) {
    const [, name, attached] = word.match(/^--?([^=]+)(?:=(.*))?$/s) ?? [];
    const flag = known.find((flag) => flag.name === name);
    if (name === undefined) operands.push(word);
    else if (!flag) flags.push(name.length === 1 ? `-${name}` : `--${name}`);
    else if (attached !== undefined || !flag.value) flags.push(`--${name}=${attached ?? "true"}`);
    else if (rest.length > 0 && !/^--?[a-z]/.test(rest.at(-1)!)) flags.push(`--${name}=${rest.pop()}`);
    else throw new UsageError(`--${name} needs a value: --${name} ${flag.value}`);
  }
  return { flags, operands, literal: rest.reverse() };
}

function programFor(
  caller: string,
  command: Command,
  listed: readonly Command[],
  texts: Map<string, string[]>,
): Program {
  const program = new Program(listed.length > 0 ? caller : `${caller} ${command.name}`)
    .description(command.help)
    .usage(`[flags] ${command.operands ?? ""}`.trim())
    .exitOverride()
    .optionsGroup("General:")
    .helpOption("-h, --help", "show this help")
    .version(`kibble ${VERSION}`, "-V, --version", "show the version");
  if (command.operands) program.argument(command.operands);
  const terms = new Map<Option, string>();
  for (const [heading, flags] of Object.entries(command.flags)) {
    for (const { name, help, value, variable } of flags) {
      const choices = value?.includes("|") && `: ${value.replaceAll("|", ", ")}`;
      const option = new Option(`--${name} <value>`, `${help}${choices || ""}${variable ? ` [$${variable}]` : ""}`);
      terms.set(option, `--${name} ${choices ? "NAME" : value ?? ""}`.trim());
      program.addOption(option.helpGroup(`${heading}:`));
      program.on(`option:${name}`, (text: string) => texts.set(name, [...texts.get(name) ?? [], text]));
    }
  }
  return program.configureHelp({
    optionTerm: (option) => terms.get(option) ?? option.flags,
    // The default command's help lists them all, though commander only ever parses the one that was chosen.
    visibleCommands: () =>
      listed.slice(1).map(({ name, operands, help }) => new Program(name).usage(operands ?? "").description(help)),
    subcommandTerm: (listedCommand) =>
      `${listedCommand.name()} ${listedCommand.usage().replace("[options]", "")}`.trim(),
  });
}
