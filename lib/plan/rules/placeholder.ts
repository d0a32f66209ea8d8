import type { Call } from "../../shell/command.ts";
import { PLAIN_TOOLS } from "../../shell/programs.ts";
import { BRACED, IN_WORD, METAVARIABLE, NAMED_FOR_ITS_ROLE, QUOTED_HOLE, UNQUOTED } from "../placeholders.ts";
import { callsProject } from "../project.ts";
import { bareText, perBlock, type Rule, type Situation } from "./rule.ts";

/** Most words are these, and none of them is a hole. */
const PLAIN_WORD = /^-{0,2}(?!your|change|replace|xxxx)[a-z\d]*$/;

export const placeholder: Rule = (situation) => {
  const hole = findHole(situation);
  return hole ? { reason: "placeholder", detail: `the reader must fill in ${hole}` } : undefined;
};

function findHole(situation: Situation): string | undefined {
  const { command, project } = situation;
  const text = bareText(command);
  const marked = UNQUOTED.map((pattern) => text.match(pattern)?.[0]).find(Boolean);
  if (marked && !(marked.startsWith("$") && setInBlock(situation).has(marked.replace(/\W/g, "")))) return marked;
  const argument = !/^(?:function |\w+ ?\(\)|set |alias )|<</m.test(command.text) &&
    command.calls.flatMap((call) => call.args).find((arg) => /^"?\$(?:[@*1]|\{[@*1]\})"?$/.test(arg.text));
  if (argument && !situation.siblings.some(({ calls }) => calls[0]?.program === "set")) {
    return `${argument.value}, which only a script has`;
  }
  const assigned = command.text.match(/^(?:export )?\w+=["']?([^\n"']*)/)?.slice(1) ?? [];
  // What `echo` prints is data, whatever it looks like.
  const calls = command.calls.filter((call) => !/^(?:echo|printf|mktemp)$/.test(call.program));
  const words = [
    ...assigned,
    ...calls.flatMap((call) => [call.program, ...call.args.map((arg) => arg.value)]),
    ...command.calls.flatMap((call) => call.redirects).filter(({ direction, target }) =>
      direction === "out" && target.includes("/")
    )
      .map(({ target }) => target),
  ];
  for (const word of words.filter((word) => word.length < 300 && !PLAIN_WORD.test(word))) {
    const quoted = word.includes("</") || command.shown && !/<[A-Z]|your/.test(word)
      ? undefined
      : word.match(QUOTED_HOLE)?.[1];
    if (quoted) return quoted;
    if (IN_WORD.some((pattern) => pattern.test(word)) && !project.repository.files.has(word)) return word;
  }
  if (assigned.some((value) => /^(?:\.\.\.|…)$/.test(value))) return "...";
  // Shown output means that the author ran the line as it stands.
  if (command.shown) return undefined;
  const replaced = toldToReplace(situation);
  return text.match(BRACED)?.[0] ?? words.find((word) => replaced.includes(word)) ??
    calls.filter((call) => callsProject(call, project.binaries) || !PLAIN_TOOLS.has(call.program)).flatMap(
      metavariables,
    )
      .find((word) => !project.repository.files.has(word) && !project.repository.folders.has(word));
}

const toldToReplace = perBlock(({ block }) => {
  const told = block.before.slice(-600) + block.after.slice(0, 400);
  return told.split(/(?<=[.:])\s/).flatMap((sentence) => {
    // In "replace `a` with `b`", only `a` is a hole.
    const holes = sentence.match(
      /\b(?:replac|substitut)\w+ (?:(?! with ).)*(?=.*\b(?:your|own|name|actual|appropriate))|\b(?:your own \w+ for .*|where `[A-Z_]+` (?:is|stands))/i,
    );
    return [...holes?.[0].matchAll(/`([^`]+)`/g) ?? []].map((match) => match[1]);
  });
});

const setInBlock = perBlock(({ siblings }) => new Set(siblings.flatMap((command) => command.defines)));

function metavariables(call: Call): string[] {
  // What follows `--` is another program's business, and these take the names of variables.
  const end = call.args.findIndex((arg) => arg.text === "--");
  if (/^(?:unset|printenv|env|declare|git)$/.test(call.program)) return [];
  const words = call.args.slice(0, end < 0 ? undefined : end).map((arg) =>
    arg.text.replace(/^--?[\w-]+=|^[A-Z]+\/(?=[A-Z]+$)/, "")
  );
  const roles = words.filter((word) => NAMED_FOR_ITS_ROLE.test(word));
  return [...words.filter((word) => METAVARIABLE.test(word)), ...(new Set(roles).size > 1 ? roles : [])];
}
