import { edits, nearest } from "../../repo/nearest.ts";
import { isUsageWord } from "../../plan/placeholders.ts";
import type { Call } from "../../shell/command.ts";
import { operands } from "../../shell/operands.ts";
import { isWellKnown } from "../../shell/well_known.ts";
import { missingVerb } from "../missing_verb.ts";
import type { LineSite, UnknownWord } from "../toolkit.ts";

/** Those that are one slip from a script's usual name. */
const OWN_COMMAND = /^(?:link|list|init|pack|patch|set|get|add|bin|env|run|up|ci|stage|store)$/;

export function unknownWord(call: Call, { repository, folder }: LineSite): UnknownWord | undefined {
  const noVerb = call.program === "npm" ? missingVerb(call, repository) : undefined;
  if (noVerb || folder === undefined || !/^(?:npm|yarn|pnpm)$/.test(call.program)) return noVerb;
  // A flag may choose another package, or let the script be absent.
  if ((call.args.find(({ value }) => value.startsWith("-"))?.value ?? "--") !== "--") return undefined;
  const [verb = "", second] = operands(call);
  // To Yarn and pnpm, a word may also be one of their own many commands, or a dependency's program.
  const isBare = call.program !== "npm" && verb !== "run" && verb !== "test";
  const word = verb === "run" ? second : verb === "test" || isBare ? verb : undefined;
  const manifests = repository.manifests.filter((one) =>
    one.toolchain === "node" && (!folder || one.folder === folder)
  );
  const scripts = manifests.flatMap(({ scripts }) => scripts);
  if (!word || !/^[a-z][\w:-]+$/.test(word) || scripts.length === 0 || scripts.includes(word) || isUsageWord(word)) {
    return undefined;
  }
  const meant = nearest(word, scripts);
  const isScript = word.includes(":") || meant !== undefined && edits(word, meant) === 1 && !OWN_COMMAND.test(word);
  if (isBare && !isScript || call.program !== "npm" && isWellKnown(word)) return undefined;
  const owner = folder ? `${folder}/package.json has no script` : "no package.json has the script";
  return { word, detail: `${owner} ${word}`, meant };
}
