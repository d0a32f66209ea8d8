import type { Call } from "../../shell/command.ts";
import { hasArgument, operands } from "../../shell/operands.ts";
import { CONTAINER_TOOLS, DEBIAN_MANAGERS, FOREIGN_MANAGERS, names } from "../../shell/programs.ts";
import { hasWindowsPrompt } from "../../shell/transcript.ts";
import { OTHER_SHELLS } from "../../shell/labels.ts";
import { callsProject } from "../project.ts";
import { isAboutInstalling, leadIn, sections } from "../prose.ts";
import { bareText, perBlock, type Rule, type Situation } from "./rule.ts";
import { ENGINE_PROGRAMS } from "../services.ts";

const FOREIGN_PROGRAMS = names(`
  pbcopy pbpaste launchctl osascript xcode-select xattr defaults diskutil codesign spctl hdiutil powershell pwsh cmd wsl
  setx iwr irm iex clip py
`);

const SYSTEM =
  String.raw`(?:[Mm]ac ?OS(?: X)?|macos|OS ?X|Macs?|Apple [Ss]ilicon|Darwin|Windows|Win32|Power[Ss]hell|cmd\.exe|` +
  String.raw`Command Prompt|(?:Free|Open|Net)?BSD|Arch(?: ?[Ll]inux)?|Manjaro|Fedora|CentOS|RHEL|Red ?Hat|` +
  String
    .raw`(?:[Oo]pen)?SUSE|Gentoo|Alpine|Void|NixOS|Solus|Haiku|Android|Termux|iOS|Cygwin|MSYS2?|MinGW|[Ff]ish|Nushell)`;
const NAMES_SYSTEM = new RegExp(String.raw`\b${SYSTEM}\b`);
const ADDRESSES_SYSTEM = new RegExp(
  String
    .raw`^\W*${SYSTEM}\b[^.]{0,25}:\W*$|\b(?:[Oo]n|[Ff]or|[Ii]n|[Uu]nder|[Uu]sing|[Ww]ith) (?:an? |the )?${SYSTEM}\b(?!-)|` +
    String.raw`\b${SYSTEM}\W* users?\b`,
);
const NAMES_OURS =
  /(?<!(?:arch|alpine|void|gentoo|enterprise) )\blinux\b|\b(?:debian|ubuntu|unix\w*|posix|bash|wsl)\b|\*nix/i;
const WINDOWS_SYNTAX =
  /^(?:set \w+=|\$env:|[A-Z][a-z]+-[A-Z])|%[A-Z_]{3,}%|(?:^|\s)(?:\.|[A-Z]:|\.?venv)\\\w|^\S+\.(?:exe|bat|ps1|cmd)\b/;

/** Set-up of a package source, which is only there for the package manager that follows. */
const PACKAGE_SOURCE =
  /\/etc\/(?:apt|yum|zypp|pacman)|\/usr\/(?:ports|pkgsrc|share\/keyrings)|\.(?:deb|rpm|dmg|msi)\b|aur\.archlinux/;

export const otherPlatform: Rule = (situation) => {
  const detail = foreignCall(situation) ?? foreignBlock(situation) ?? addressee(situation.command.comment, true) ??
    addressee(commentsOver(situation).get(situation.command.line) ?? "", true);
  return detail ? { reason: "other-platform", detail } : undefined;
};

function foreignCall({ command, project }: Situation): string | undefined {
  if (WINDOWS_SYNTAX.test(bareText(command)) || /^\S*(?:\.|venv)\\\w/.test(command.text)) return "Windows syntax";
  if (/^alias \S+=['"]?(?:docker|podman) /.test(command.text)) return "it stands in a container for the tool";
  const call = command.calls.find((call) => !callsProject(call, project.binaries) && isForeign(call));
  if (!call) return undefined;
  if (CONTAINER_TOOLS.has(call.program)) return `${call.program} needs a container engine of its own`;
  return `${call.program} belongs to another system or package manager`;
}

function isForeign(call: Call): boolean {
  return isManager(call) || FOREIGN_PROGRAMS.has(call.program) ||
    CONTAINER_TOOLS.has(call.program) && !ENGINE_PROGRAMS.includes(call.program) ||
    call.program === "cargo" && operands(call)[0] === "binstall" ||
    call.program === "sed" && hasArgument(call, /^-i$/) && hasArgument(call, /^$/);
}

function isManager(call: Call): boolean {
  return FOREIGN_MANAGERS.has(call.program) || DEBIAN_MANAGERS.has(call.program);
}

const foreignBlock = perBlock(({ block, siblings }): string | undefined => {
  if (OTHER_SHELLS.has(block.language)) return `a ${block.language} block`;
  if (hasWindowsPrompt(block.lines)) return "a Windows prompt";
  const builds = siblings.some((command) => /\b(?:git clone|cmake|cargo|pip3?|npm|go) /.test(command.text));
  const sources = siblings.some((command) => PACKAGE_SOURCE.test(command.text));
  if (sources && (!builds || /aur\./.test(block.lines.join()))) {
    if (
      isAboutInstalling(block) || /\/usr\/(?:ports|pkgsrc)/.test(block.lines[0]) ||
      siblings.some((command) => command.calls.some(isManager))
    ) {
      return "sets up a system package";
    }
  }
  const labels = [...sections(block), ...block.tabs.map((tab) => tab.label)];
  const nearest = [...labels, block.title ?? ""].findLast((label) =>
    NAMES_SYSTEM.test(label) || NAMES_OURS.test(label)
  );
  const lead = leadIn(block);
  if (NAMES_OURS.test(lead)) return undefined;
  return addressee(nearest ?? "", true) ?? addressee(lead, false);
});

/** For each line of a block, the comment that opens its run of lines. */
const commentsOver = perBlock(({ block }) => {
  let comment = "";
  return new Map(block.lines.map((text, index) => {
    if (/^\s*(?:#|$)/.test(text)) comment = text.replace(/^[\s#]+/, "");
    return [block.line + index, comment];
  }));
});

/** What may stand beside a system's name in a label that is about that system alone. */
const LABEL_FILLER =
  /\b(?:on|for|in|under|using|with|via|from|and|or|only|users?|install\w*|set-? ?up|build\w*|compil\w+|running|usage|instructions?|notes?|specific|systems?|based|linux|shell|source|native|intel|packages?|binar\w+|\d[\w.]*)\b|\([^)]*\)|\W/gi;
/** It tells another system's users what to do instead, so the line itself is for everyone else. */
const ASIDE = new RegExp(
  String
    .raw`\((?=[^)]*\w+ \w+ \w+)[^)]*\)|\b(?:[Oo]r,? .*)?(?:[Oo]n|[Ff]or) ${SYSTEM}\b[,:]? (?:use|it(?:'s| is)|replace|try|you) (?!the following|this)[^:]+$|^or .*`,
  "g",
);

/** A label must name the system and little else; a sentence must be addressed to that system's users. */
function addressee(whole: string, isLabel: boolean): string | undefined {
  const text = whole.slice(0, 400).replace(ASIDE, "");
  const system = text && text.match(NAMES_SYSTEM)?.[0];
  if (!system || NAMES_OURS.test(text)) return undefined;
  const others = text.replace(new RegExp(NAMES_SYSTEM, "g"), " ").split(/\s+/)
    .filter((word) => !FOREIGN_MANAGERS.has(word.toLowerCase().replace(/\W|^home/g, ""))).join(" ");
  const addressed = ADDRESSES_SYSTEM.test(text) || isLabel && others.replace(LABEL_FILLER, "") === "";
  return addressed ? `meant for ${system}` : undefined;
}
