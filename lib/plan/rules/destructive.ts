import { hasRole, programOf } from "../../ecosystems/roles.ts";
import type { Call } from "../../shell/command.ts";
import { hasArgument, operands } from "../../shell/operands.ts";
import { names } from "../../shell/programs.ts";
import { callsProject, type Project } from "../project.ts";
import { leadIn, sections } from "../prose.ts";
import type { Rule } from "./rule.ts";

const HALTS = names("reboot shutdown halt poweroff logout mkfs fdisk");
const WARNS = /\birreversibl|\bno undo\b|\bcan(?:not|.t) be undone|^\W*(?:careful|danger)\b/i;
const EVERYTHING = /^(?:\/|~|\$HOME|\.\.?|\/(?:usr|etc|bin|lib|var|home))?\/?\*?$/;

export const destructive: Rule = ({ command, block, siblings, project }) => {
  const detail = sections(block).some((heading) => /\buninstall/i.test(heading) && !/\binstall/i.test(heading))
    ? "in a section about uninstalling"
    : siblings.length === 1 && WARNS.test(leadIn(block))
    ? "the text warns that it cannot be undone"
    : command.calls.map((call) => harm(call, project)).find(Boolean);
  return detail ? { reason: "destructive", detail } : undefined;
};

function harm(call: Call, project: Project): string | undefined {
  const program = programOf(call);
  const words = operands(call);
  if (
    HALTS.has(program.split(".")[0]) || hasArgument(call, /(?:^|=)\/dev\/(?:[shv]d[a-z]|nvme|r?disk|mmcblk)/) ||
    program === "crontab" && hasArgument(call, /^-r$/)
  ) {
    return `${program} acts on the machine itself`;
  }
  const isManager = hasRole("packageManager", program);
  const removal = isManager ? /^(?:uninstall|remove|rm|un|unlink)$/ : /^(?:self-?)?(?:uninstall|update)$/;
  const ownRemoval = callsProject(call, project.binaries) &&
    (words.length === 1 && /^self-|^uninstall/.test(words[0]) ||
      words[0] === "self");
  if ((isManager || ownRemoval) && words.slice(0, 3).some((word) => removal.test(word))) {
    return "it would remove or replace the tool";
  }
  if (program === "rm") {
    if (words.some((word) => word && EVERYTHING.test(word))) return "it would wipe the session's files";
    const isTool = (word: string) =>
      /\bbin\/|which /.test(word) && project.binaries.has(word.split(/[/ ]/).at(-1)!.replace(/\W$/, ""));
    const isItsData = (word: string) =>
      /^(?:~|\$HOME)\/\./.test(word) && [...project.names, ...project.binaries].some((name) => word.includes(name));
    if (hasArgument(call, /^-\w*r/) && words.some(isItsData)) return "it would remove the tool's own data";
    if (words.some(isTool)) return "it would remove the tool";
  }
  if (program === "git" && (words[0] === "clean" || words[0] === "reset" && hasArgument(call, /^--hard$/))) {
    return "it would discard the session's files";
  }
  const handsToRm = call.args.some((arg, index) =>
    arg.value === "-delete" && program === "find" ||
    arg.value === "rm" && (program === "xargs" || /^(?:-[xX]|--?exec[\w-]*)$/.test(call.args[index - 1]?.value))
  );
  if (program === "find" && words[0] === "/" && hasArgument(call, /^-exec/)) {
    return "it acts on every file of the machine";
  }
  if (handsToRm) return "it deletes whatever it finds";
}
