import { hasRole } from "../../ecosystems/roles.ts";
import type { Call } from "../../shell/command.ts";
import { hasArgument, operands } from "../../shell/operands.ts";
import { EDITORS, names, SHELLS } from "../../shell/programs.ts";
import { linesTypedInto } from "../inner_prompt.ts";
import { callsProject } from "../project.ts";
import type { Rule } from "./rule.ts";

const NEEDS_A_PERSON = names(
  "open xdg-open start explorer firefox top htop fzf rofi dmenu passwd chsh su ssh tmux screen",
);
const ASKS =
  /^(?:\^[CD]\b|(?:enter|confirm|type|repeat) [^:]{0,60}(?:pass(?:word|phrase)|pin)\b[^:]{0,80}:|password:)/i;

export const interactive: Rule = ({ command, project }) => {
  const asked = command.shown?.lines.find((line) => ASKS.test(line.trim()));
  const detail = asked === undefined
    ? command.calls.map((call) =>
      needsPerson(call, callsProject(call, project.binaries), linesTypedInto(command).length > 0)
    ).find(Boolean)
    : `the transcript shows the reader typing (${asked.trim().slice(0, 40)})`;
  return detail ? { reason: "interactive", detail } : undefined;
};

function needsPerson(call: Call, isProject: boolean, showsTyping: boolean): string | undefined {
  if (hasArgument(call, /^(?:--?help|-h)$/)) return undefined;
  const { program } = call;
  const [first, second] = operands(call);
  const fed = call.piped || call.redirects.some((redirect) => redirect.direction !== "out");
  if (!fed && /^(?:login|signin|sign-in)$/.test(first === "auth" ? second : first)) return "a sign-in";
  const handedTo = call.args.find((arg, index) =>
    EDITORS.has(arg.value) && (program === "xargs" || /^(?:-[xX]|--?exec[\w-]*)$/.test(call.args[index - 1]?.value))
  );
  if (handedTo) return `it opens ${handedTo.value}`;
  if (isProject) return undefined;
  if (EDITORS.has(program) || hasArgument(call, /^(?:-e|edit)$/) && /^(?:crontab|kubectl)$/.test(program)) {
    return "it opens an editor";
  }
  if (NEEDS_A_PERSON.has(program)) return `${program} needs a person at a screen`;
  if ((SHELLS.has(program) || hasRole("prompt", program)) && call.args.length === 0 && !fed && !showsTyping) {
    return `it opens ${program}'s prompt`;
  }
  if (first === "shell" && hasRole("prompt", call)) return "it opens a shell";
  if (program === "openssl" && first === "req" && !hasArgument(call, /^-(?:subj|batch|config|in)$/)) {
    return "openssl asks for the certificate's fields";
  }
}
