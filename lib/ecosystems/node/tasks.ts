import { textOf } from "../../docs/navigation.ts";
import { nearest } from "../../repo/nearest.ts";
import { isUsageWord } from "../../plan/placeholders.ts";
import type { Call } from "../../shell/command.ts";
import { operands } from "../../shell/operands.ts";
import { isWellKnown } from "../../shell/well_known.ts";
import { missingVerb } from "../missing_verb.ts";
import type { Place, UnknownWord } from "../toolkit.ts";

/** Yarn's and pnpm's own commands. Any other word is a script, or a dependency's program. */
const BUILT_IN = new Set(
  `add approve-builds audit bin cache check ci config constraints create dedupe deploy dlx doctor env exec explain fetch global
  help i import info init install licenses link list ln login ls node npm outdated pack patch plugin prune publish rebuild
  recursive remove rm root run self-update set setup start store t uninstall unlink up update upgrade upgrade-interactive
  version why workspace workspaces`.split(/\s+/),
);

export function unknownWord(call: Call, { repository, folder }: Place): UnknownWord | undefined {
  const noVerb = call.program === "npm" ? missingVerb(call, repository) : undefined;
  if (noVerb || folder === undefined || !/^(?:npm|yarn|pnpm)$/.test(call.program)) return noVerb;
  // A flag before the script may choose another package.
  if (call.args[0]?.value.startsWith("-")) return undefined;
  const [verb = "", second] = operands(call);
  const isBare = call.program !== "npm" && !BUILT_IN.has(verb);
  const word = verb === "run" ? second : verb === "test" || isBare ? verb : undefined;
  const manifests = repository.manifests.filter((one) =>
    one.toolchain === "node" && (!folder || one.folder === folder)
  );
  const scripts = manifests.flatMap(({ scripts }) => scripts);
  if (!word || !/^[a-z][\w:-]+$/.test(word) || scripts.length === 0 || scripts.includes(word) || isUsageWord(word)) {
    return undefined;
  }
  const mayBeProgram = call.program !== "npm" && (isWellKnown(word) ||
    manifests.some(({ path }) => new RegExp(`["@/ ]${word}s?["/ -]`).test(textOf(path, repository.read))));
  if (mayBeProgram) return undefined;
  const owner = folder ? `${folder}/package.json has no script` : "no package.json has the script";
  return { word, detail: `${owner} ${word}`, meant: nearest(word, scripts) };
}
