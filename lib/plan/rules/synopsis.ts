import { bareText, type Rule } from "./rule.ts";

/** [OPTIONS], [-f FILE], [a|b]; but not the `[ -f x ]` of a test, or a glob such as `[a-z]*`. */
const OPTIONAL = /(?<=\s)\[(?![a-zA-Z0-9]-[a-zA-Z0-9]\]|[\d,.]+\])[-<A-Za-z.][^\]\n]{0,200}\]+(?:\.\.\.)?(?=\s|$)/;
const NOTATION = [
  OPTIONAL,
  /(?<=[\s=])[{(<] ?-{0,2}[\w-]+(?: ?\| ?-{0,2}[\w-]+)+ ?[})>](?=\s|$)/,
  /(?<=\s)--?[\w-]+(?:\[=?[\w<>-]+\]|\|--?[\w-]+)/,
  // Both spellings of a flag, and a remark in parentheses.
  /(?<=\s)(?:-\w, --[\w-]+|--[\w-]+, -\w)(?=\s|$)/,
  /(?<=\w )\([A-Za-z][\w ,./-]{0,60}\)(?=\s*$)/,
  /(?<=\s)[A-Z_]{2,}\.\.\.(?=\s|$)/,
  /(?<=\s)[a-z]+(?:\|(?!sort|uniq|head|tail|wc|cat|less|tee|sh|rev|tac)[a-z]+){2,}(?=\s|$)/,
];

export const synopsis: Rule = ({ command }) => {
  if (command.calls.every((call) => call.program === "echo" || call.program === "")) return undefined;
  const text = bareText(command);
  const notation = NOTATION.map((pattern) => text.match(pattern)?.[0]).find(Boolean);
  return notation ? { reason: "synopsis", detail: `${notation} is usage notation` } : undefined;
};

/** The shortest command that a synopsis allows. Undefined if the reader must still choose, as among subcommands. */
export function withoutOptionalParts(synopsis: string): string | undefined {
  if (/\[<?(?:sub-?)?(?:command|cmd)/i.test(synopsis)) return undefined;
  const text = synopsis.replace(new RegExp(OPTIONAL, "g"), "").replace(/(?<=[\w>]) ?\.\.\.(?=\s|$)/g, "");
  return /[[\]'"]/.test(text) || NOTATION.some((pattern) => pattern.test(text)) ? undefined : text.trim();
}
