import { posix } from "node:path";
import { remembered } from "../remembered.ts";
import type { Call, Command } from "./command.ts";
import { names } from "./programs.ts";

const OUTPUT_FLAG = /^(?:-o|-O|--?out(?:put)?(?:[-_]?(?:file|dir|path))?|--?dest(?:ination)?|--?save|--?to)$/;
const MAKERS = names("touch mkdir tee mkfifo");
const COPIERS = names("cp mv ln install");
const NO_FILES = names("echo printf export alias");

/** A call's arguments that are not flags. A flag's value counts, as it cannot be told from an operand. */
export function operands(call: Call): string[] {
  return call.args.map((arg) => arg.value).filter((value) => !value.startsWith("-"));
}

export function hasArgument(call: Call, pattern: RegExp): boolean {
  return call.args.some((arg) => pattern.test(arg.value));
}

/** The files and folders that a command evidently creates or fills. */
export const writtenPaths = remembered((command: Command): readonly string[] =>
  command.calls.flatMap((call) => {
    const values = call.args.map((arg) => arg.value);
    const paths = call.redirects.filter((redirect) => redirect.direction === "out").map(({ target }) => target);
    values.forEach((value, index) => {
      if (!value.startsWith("-")) return;
      const [flag, inline] = value.split(/=(.*)/s);
      const path = inline ?? values[index + 1];
      if (OUTPUT_FLAG.test(flag) && path && !path.includes("://")) paths.push(path);
    });
    if (MAKERS.has(call.program)) paths.push(...operands(call));
    if (COPIERS.has(call.program)) paths.push(...operands(call).slice(1).slice(-1));
    if (call.program === "wget" || call.program === "curl" && hasArgument(call, /^-\w*O|^--remote-name/)) {
      paths.push(...values.filter((value) => value.includes("://")).map((url) => posix.basename(url)));
    }
    if (call.program === "git" && values[0] === "clone") {
      paths.push(posix.basename(operands(call).at(-1) ?? "", ".git"));
    }
    return paths.filter((path) => path && path !== "-" && !path.startsWith("/dev/")).map(tidyPath);
  })
);

/** Every word that could name a file which the command reads. */
export const mentionedPaths = remembered((command: Command): readonly string[] => {
  const written = new Set(writtenPaths(command));
  const words = command.calls.flatMap((call) => [
    ...(call.program.includes("/") ? [call.program] : []),
    ...(NO_FILES.has(call.program) ? [] : call.args.map((arg) => arg.value.replace(/^--?[\w-]+=|^(?:\w+=)?@/, ""))),
    ...call.redirects.filter((redirect) => redirect.direction === "in").map(({ target }) => target),
  ]);
  const paths = words.filter((word) => /^[\w.~/$*][^\n|;()<>"']{0,200}$/u.test(word) && !word.includes("://"));
  return [...new Set(paths.map(tidyPath))].filter((path) => !written.has(path));
});

/** It has a folder or an extension, so it is hardly anything else. */
export function looksLikeFile(word: string): boolean {
  return !/[\s=:,]/.test(word) && (/\w\/|\/\w|^~/.test(word) || /[\w*]\.[A-Za-z]\w{0,9}$/.test(word));
}

export function tidyPath(path: string): string {
  return path.replace(/^\$\{?HOME\}?(?=\/)/, "~").replace(/^\.\/(?=.)/, "").replace(/(?<=[^/])\/+$/, "");
}
