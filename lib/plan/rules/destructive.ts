import type { Call } from "../../shell/command.ts";
import { hasArgument, operands, programOf } from "../../shell/operands.ts";
import { names } from "../../shell/programs.ts";
import { callsProject, type Project } from "../project.ts";
import { sections } from "../prose.ts";
import type { Rule } from "./rule.ts";

const HALTS = names("reboot shutdown halt poweroff logout mkfs fdisk");
const MANAGERS = names("pip pip3 pipx uv npm yarn pnpm cargo make gem");
const EVERYTHING = /^(?:\/|~|\$HOME|\.\.?|\/(?:usr|etc|bin|lib|var|home))?\/?\*?$/;

export const destructive: Rule = ({ command, block, project }) => {
  const detail = sections(block).some((heading) => /\buninstall/i.test(heading) && !/\binstall/i.test(heading))
    ? "in a section about uninstalling"
    : command.calls.map((call) => harm(call, project)).find(Boolean);
  return detail ? { reason: "destructive", detail } : undefined;
};

function harm(call: Call, project: Project): string | undefined {
  const program = programOf(call);
  const words = operands(call);
  if (HALTS.has(program.split(".")[0]) || program === "dd" && hasArgument(call, /^of=\/dev\/(?!null|std)/)) {
    return `${program} acts on the machine itself`;
  }
  const removal = MANAGERS.has(program) ? /^(?:uninstall|remove|rm|un|unlink)$/ : /^(?:self-?)?(?:uninstall|update)$/;
  const ownRemoval = callsProject(call, project.binaries) &&
    (words.length === 1 && /^self-|^uninstall/.test(words[0]) ||
      words[0] === "self");
  if ((MANAGERS.has(program) || ownRemoval) && words.slice(0, 3).some((word) => removal.test(word))) {
    return "it would remove or replace the tool";
  }
  if (program === "rm") {
    if (words.some((word) => word && EVERYTHING.test(word))) return "it would wipe the session's files";
    const isTool = (word: string) =>
      /\bbin\/|which /.test(word) && project.binaries.has(word.split(/[/ ]/).at(-1)!.replace(/\W$/, ""));
    if (words.some(isTool)) return "it would remove the tool";
  }
  if (program === "git" && (words[0] === "clean" || words[0] === "reset" && hasArgument(call, /^--hard$/))) {
    return "it would discard the session's files";
  }
  const handsToRm = call.args.some((arg, index) =>
    arg.value === "-delete" && program === "find" ||
    arg.value === "rm" && (program === "xargs" || /^(?:-[xX]|--?exec[\w-]*)$/.test(call.args[index - 1]?.value))
  );
  if (handsToRm) return "it deletes whatever it finds";
}
