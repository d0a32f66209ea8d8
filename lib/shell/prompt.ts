/**
 * - `sure`: nothing but a prompt looks like this.
 * - `bare`: `>` or `%`, which output and continuation lines start with too.
 * - `root`: `#`, which is a comment more often than not.
 */
export type PromptKind = "sure" | "bare" | "root" | "windows";

export interface Prompt {
  readonly kind: PromptKind;
  /** Its last character: a block has one prompt, and its output may use the others as bullets. */
  readonly symbol: string;
  readonly indent: number;
  /** What was typed after it. */
  readonly input: string;
}

const VENV = String.raw`(?:\([\w.+ -]{1,40}\) ?)?`;
const HOST = String.raw`[\w.-]{1,40}@[\w.-]{1,60}`;
const FOLDER = String.raw`[~/][^\s$#%>]{0,80}`;
const PLACE = String.raw`(?:${HOST}(?:[: ] ?[^\s$#%>]{0,80})?|\[[^\]]{1,80}\]|(?:ba|z)?sh(?:-[\d.]+)?|${FOLDER})`;

const PROMPTS: readonly (readonly [PromptKind, RegExp])[] = [
  ["windows", /^(?:PS(?: [^>]{0,80})?|[A-Z]:\\[^>]{0,80})>\s?/],
  ["sure", new RegExp(String.raw`^${VENV}(?:${PLACE} ?|[\w.:~/-]{1,40}(?=\$))?(?:\$>?|[❯▶➜λ»›➤⟩])(?:\s+|$)`)],
  ["sure", new RegExp(String.raw`^${VENV}(?:${HOST}[: ][^\s$#%>]{0,80} ?|\[${HOST}[^\]]{0,80}\])[#%>]\s+`)],
  ["bare", /^[>%]\s+/],
  ["root", /^#\s+/],
];

/** `isProgram` tells `$make`, a prompt with no space, from `$EDITOR`. */
export function readPrompt(line: string, isProgram: (name: string) => boolean): Prompt | undefined {
  const text = line.trimStart();
  const indent = line.length - text.length;
  for (const [kind, pattern] of PROMPTS) {
    const prompt = text.match(pattern)?.[0];
    // `$ 1,204.50` is money.
    if (prompt && /^\d[\d,.]*(?:\s|$)/.test(text.slice(prompt.length))) return undefined;
    if (prompt) return { kind, symbol: prompt.trimEnd().at(-1)!, indent, input: text.slice(prompt.length) };
  }
  const tight = text.match(/^([$>])([a-z.][\w./-]*)/);
  if (!tight || !isProgram(tight[2])) return undefined;
  return { kind: tight[1] === "$" ? "sure" : "bare", symbol: tight[1], indent, input: text.slice(1) };
}

/** A continuation line without the `> ` that a terminal puts before it. */
export function withoutContinuationPrompt(line: string, previous: string): string {
  // After a backslash, `> out.txt` is a redirection.
  if (previous.endsWith("\\") && /^> +[\w~./$"][\w./$"{}-]*\.\w+"?\s*$/.test(line)) return line;
  return line.replace(/^(?:\$?>|(?:quote|dquote|heredoc|pipe)>)(?: |$)/, "");
}
