/** Applies what a tutorial shows to a file that it made earlier. Each gives undefined where it cannot be placed with confidence. */

export const ELIDED =
  /^\s*(?:#|\/\/)?\s*(?:\.\.\.|…)|[[{,:] ?(?:\.\.\.|…) ?[\]},]|= \.\.\.$|^\s*(?:#|\/\/).*\b(?:existing|rest of the|other) code\b/i;
const DEFINES = /^(?:export (?:default )?|pub |async )*(?:def|class|function|func|fn|const|let|struct|type) (\w+)/m;

/** A `diff` block, with or without its headers. Each hunk's old lines must stand exactly once in the file. */
export function patched(text: string, diff: string): string | undefined {
  const hunks = diff.replace(/^(?:diff |index |--- |\+\+\+ ).*\n/gm, "").split(/^@@.*\n/m).filter((hunk) =>
    hunk.trim()
  );
  let result = `\n${text}`;
  for (const hunk of hunks) {
    const rows = hunk.trimEnd().split("\n");
    const side = (other: string) =>
      `\n${rows.filter((row) => row[0] !== other).map((row) => `${row.slice(1)}\n`).join("")}`;
    const [before, after] = [side("+"), side("-")];
    if (before.trim() === "" || result.split(before).length !== 2) return undefined;
    result = result.replace(before, () => after);
  }
  return result.slice(1);
}

/** Code whose definitions replace those of the same name, and whose other statements are added at the end. */
export function merged(text: string, addition: string): string | undefined {
  const parts = partsOf(text);
  for (const part of partsOf(addition)) {
    const name = part.match(DEFINES)?.[1];
    const at = name ? parts.findIndex((old) => old.match(DEFINES)?.[1] === name) : -1;
    const isElided = part.split("\n").some((row) => ELIDED.test(row));
    if (isElided && part.split("\n").every((row) => !row.trim() || ELIDED.test(row))) continue;
    const whole = isElided ? at < 0 ? undefined : aroundElision(parts[at], part) : part;
    if (whole === undefined) return undefined;
    if (at >= 0) parts[at] = whole;
    else if (!parts.some((old) => old.trim() === part.trim())) parts.push(whole);
  }
  // What runs the program stays last, in its newest form.
  const isMain = (part: string) => part.startsWith("if __name__");
  return `${
    [...parts.filter((part) => !isMain(part)), ...parts.filter(isMain).slice(-1)].map((part) => part.trimEnd()).join(
      "\n",
    )
  }\n`;
}

/** Each top-level statement, with its decorators and its body. */
function partsOf(text: string): string[] {
  return text.split(/(?<!^@.*\n)^(?=[^\s)\]}])(?!else|elif|except|finally)/m).filter((part) => part.trim());
}

/** What follows the elision is new, but for an ending that the old definition has too, such as `return app`. */
function aroundElision(old: string, shown: string): string | undefined {
  const [oldRows, rows] = [old, shown].map((text) => text.trimEnd().split("\n"));
  const tail = rows.slice(rows.findLastIndex((row) => ELIDED.test(row)) + 1);
  let shared = 0;
  while (shared < tail.length && tail.at(-1 - shared) === oldRows.at(-1 - shared)) shared++;
  // The first row is the signature, which is often shortened too.
  const head = rows.slice(1, rows.findIndex((row) => ELIDED.test(row)));
  if (shared === 0 || head.some((row) => row.trim() && !oldRows.includes(row))) return undefined;
  return [...oldRows.slice(0, -shared), ...tail].join("\n");
}
