/** A request that is never sent, for want of its server, still has to hold the JSON that it says it does. */
import { parseOrEmpty } from "../ecosystems/manifest_reader.ts";
import type { Call } from "../shell/command.ts";
import { isCurrent, isShownAsWrong, type ReferenceCheck, unknownIn } from "./reference.ts";

export const requestReferences: ReferenceCheck = ({ steps }) =>
  steps.filter(({ block }) => isCurrent(block) && !isShownAsWrong(block)).flatMap(({ block, lines }) =>
    lines.filter(({ command }) => command.calls.some(hasBrokenBody)).map(({ command }) => ({
      ...unknownIn(block, "", "the request's body is not JSON", undefined, command.line),
      reason: "syntax",
    }))
  );

function hasBrokenBody({ program, args }: Call): boolean {
  const words = program === "curl" ? args.map(({ value }) => value) : [];
  const isJson = words.some((word) => word === "--json" || /^content-type: ?application\/json/i.test(word));
  const body = words.find((word, at) => /^(?:-d|--data[\w-]*|--json)$/.test(words[at - 1]) && /^\{\s*"/.test(word));
  // It may have a gap for the reader to fill, or be several values, one to a line.
  if (!isJson || !body || /\.\.\.|…|[$<#]|\{\{| \/\/|: ?[A-Z_]{2}|\}\s*\n\s*\{/.test(body)) return false;
  return Object.keys(parseOrEmpty(body, JSON.parse)).length === 0;
}
