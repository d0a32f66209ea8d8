import { packageKey } from "../repo/package_key.ts";
import type { Repository } from "../repo/repository.ts";
import type { Call } from "../shell/command.ts";
import { operands } from "../shell/operands.ts";
import type { UnknownWord } from "./toolkit.ts";

/** Those that a package may well be called. */
const VERBS =
  /^(?:access|audit|cache|check|completion|config|debug|dedupe|doctor|download|explain|explore|freeze|index|inspect|install|login|outdated|prefix|profile|prune|publish|query|rebuild|restart|search|start|token|uninstall|update|version|wheel)$/;

/** An installer is given the project's package, or a plug-in that is named after it, with no verb. */
export function missingVerb(call: Call, { manifests }: Repository): UnknownWord | undefined {
  const [word, other] = operands(call);
  const isOwn = word && !other && !VERBS.test(word) &&
    manifests.some(({ name = "" }) => name.length > 4 && packageKey(word).startsWith(packageKey(name)));
  return isOwn ? { word, detail: `${call.program} has no command ${word}`, meant: `install ${word}` } : undefined;
}
