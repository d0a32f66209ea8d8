import { Command as Program, CommanderError, Option } from "commander";
import { VERSION } from "../version.ts";
import type { Command } from "./command.ts";
import { UsageError } from "./flags/flag.ts";

/** For words that do not simply run a command: the help or version that they ask for, or else a UsageError. */
export function explain(
  words: readonly string[],
  command: Command,
  listed: readonly Command[],
  caller: string,
): string {
  let printed = "";
  try {
    programFor(caller, command, listed)
      .configureOutput({ writeOut: (text) => printed += text, outputError: () => {} })
      .parse(words, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode === 0) return printed;
    throw new UsageError(
      error.message.replace(/^error: /, "").replace(/^(unknown option '[^=']*)=.*'/s, "$1'").replace(
        /\n\((.*)\)$/,
        ". $1",
      ),
    );
  }
  // Commander takes a flag such as `-5` for a negative number.
  throw new UsageError(`unknown option '${words.find((word) => !word.includes("="))}'`);
}

function programFor(
  caller: string,
  command: Command,
  listed: readonly Command[],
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
