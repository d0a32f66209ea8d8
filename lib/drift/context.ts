/** What the words around a citation say about it. */

const PAST_OR_FUTURE_TITLE =
  /\b(?:change ?log|changes|history|release notes|releases|news|what'?s new|migrat(?:ion|ing)|upgrad(?:e guide|ing)|breaking|deprecat\w+|removed|legacy|road ?map|to-?do|planned|future|proposals?|rfcs?|adrs?|ideas|wish ?list)\b|^\W*(?:v|version )?\d+\.\d+/i;

const NOT_CURRENT = new RegExp(
  [
    "\\b(?:was|were|been|got|now) (?:\\w+ )?(?:removed|dropped|renamed|replaced|retired|deleted|superseded|called)",
    "\\b(?:removed|dropped|renamed|replaced|gone) (?:in|since|as of) (?:v|version|release|favou?r|\\d)",
    "\\b(?:renamed|deprecated|obsolete|formerly|previously|no longer|any ?more|used to be|is now `|is gone)",
    "\\b(?:old|older|former|earlier|previous|legacy|future|next|upcoming) (?:`|(?:\\w+ )?(?:versions?|releases?|name|flag|option|syntax|spelling|command))",
    "\\b(?:before|prior to|until|up to) (?:v|version )?\\d+\\.\\d|\\b(?:before|prior to|until) (?:v|version )\\d",
    "\\b(?:there is|there's|there are|has|have) no `|\\b(?:not|n't) (?:yet|have|exist|support|accept|implement|offer|provide)",
    "\\b(?:unsupported|typo|misspel|mistyp|did you mean|planned|coming soon|hypothetical|unknown (?:flag|option|command))",
    "\\(removed\\)|^\\W*(?:old|before|was|removed|wrong|bad|incorrect)\\W*$",
  ].join("|"),
  "i",
);

const UNCERTAIN =
  /\b(?:removed?|dropp?e?d?s? (?:the|support)|replace[sd]|plug-?ins?|extensions? (?:adds?|commands?|provides?)|add-?ons?|alias(?:es)? (?:set|add)|custom (?:sub)?commands?|your own|windows|mac ?os|os ?x|nightly|experimental|enterprise|(?:built|compiled) with|features? (?:flag|gate|is enabled)|`[\w-]+` feature|(?:passed|forwarded|handed) (?:on |through |along |directly )?to|(?:is|as) an error|rejected|refused)\b/i;

const EXTENSIBLE_TITLE =
  /\b(?:plug-?ins?|extending|add-?ons?|aliases|custom (?:sub)?commands|windows|mac ?os|experimental)\b/i;

const SETUP_TITLE =
  /\b(?:install\w*|build\w*|compil\w+|develop\w*|contribut\w+|hacking|test(?:s|ing)|bench\w*|releas\w+|packag\w+|compar\w+|differences?|alternatives?|related|vs|versus)\b/i;

const COMPARISON =
  /\b(?:like|unlike|similar|equivalent|same as|analogous|inspired|compatible|corresponds?|as in)\b|\w['’]s `-/i;

/** Programs whose flags documents often discuss. Names that are also everyday words count only as inline code. */
const PROGRAMS = new Set(
  ("ack ag apk apt apt-get awk bash brew bun cargo chmod chrome clang cmake conda cp curl deno dnf docker dpkg emacs " +
    "eslint ffmpeg fzf gcc gdb git gpg gradle grep gzip helm java jest jq kubectl ld ls maven meson mkdir mocha mv mvn " +
    "mypy nix node npm npx openssl pacman perl pip pip3 pipx pnpm podman poetry powershell pre-commit prettier pytest " +
    "python python3 rg ripgrep rm rsync ruby rustc rustup scp sed sh ssh sudo systemctl tar tmux tox tsc uv uvx vim " +
    "webpack wget xargs yarn yum zsh").split(" "),
);
const EVERYDAY_PROGRAMS = new Set(
  "cat configure cut date diff du echo env export find fish go head install less make man set sort tail test time tree watch"
    .split(" "),
);

/** A document or section about what was or will be, such as a change log or a road map. */
export function isAboutAnotherTime(doc: string, headings: readonly string[]): boolean {
  const folders = doc.replace(/\.\w+$/, "").split("/").map((part) => part.replaceAll(/[-_]/g, " "));
  return [...folders, ...headings].some((title) => PAST_OR_FUTURE_TITLE.test(title)) ||
    folders.some((part) => /^(?:blog|posts|upgrade|v\d+)$/i.test(part.trim()));
}

/** The text says that what it cites is gone, still to come, or wrong on purpose. */
export function saysNotCurrent(text: string): boolean {
  return NOT_CURRENT.test(text);
}

/** What is cited here may exist only with a plugin, on another platform or in another build. */
export function isUncertain(text: string, doc: string, headings: readonly string[]): boolean {
  return UNCERTAIN.test(text) || [doc, ...headings.slice(1)].some((title) => EXTENSIBLE_TITLE.test(title));
}

/** A flag on its own here may well be another program's. `own` are the project's programs. */
export function speaksOfOthers(text: string, titles: readonly string[], own: ReadonlySet<string>): boolean {
  const words = [text, ...titles].join(" ").toLowerCase().match(/`?[a-z][\w-]*/g) ?? [];
  return COMPARISON.test(text) || titles.some((title) => SETUP_TITLE.test(title)) || words.some((word) => {
    const name = word.replace("`", "");
    return !own.has(name) && (word === name ? PROGRAMS.has(name) : isWellKnownProgram(name));
  });
}

export function isWellKnownProgram(name: string): boolean {
  return PROGRAMS.has(name) || EVERYDAY_PROGRAMS.has(name);
}

/** The sentence that holds this offset, on one line. */
export function sentenceAt(text: string, offset: number): string {
  const reach = 400;
  const end = /(?<!\b(?:e\.g|i\.e|etc|vs))[.!?]\s+(?=[A-Z`])/;
  const before = text.slice(Math.max(0, offset - reach), offset + 1).split(end).at(-1) ?? "";
  return (before + text.slice(offset + 1, offset + reach).split(end)[0]).replaceAll("\n", " ");
}
