/** As irb and pry write their prompts. */
export const NAMED_PROMPT = /^\s*(?:irb(?:\([^)]*\))?[:\d]*[>*"']|(?:\[\d+\] )?pry\([^)]*\)[>*]|\d\.\d\.\d+ :\d+ ?>) ?/;
const PROMPT = new RegExp(String.raw`${NAMED_PROMPT.source}|^\s*(?:>>|\?>)(?: |$)`);

/** A session as a script, line for line, with what irb answered in `# =>` comments. Other code stays as it is. */
export function asScript(code: string): string {
  const lines = code.split("\n");
  const isSession = PROMPT.test(lines.find((line) => !/^\s*(?:$|#)/.test(line)) ?? "");
  return lines.map((line) => {
    if (PROMPT.test(line) && isSession) return line.replace(PROMPT, "");
    // Scripts, too, show a result on a bare line.
    if (/^=> /.test(line) || isSession && /^\s*=> /.test(line)) return `# ${line}`;
    if (!isSession) return line;
    return /^\S*(?:Error|Exception)\b|\([A-Z][\w:]+\)$/.test(line) ? `# => ${line}` : `# ${line}`;
  }).join("\n");
}
