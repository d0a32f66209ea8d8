/** What the words around a citation say about it. */
import { anyOf } from "../plan/rules/rule.ts";
import { names } from "../shell/programs.ts";

const PAST_OR_FUTURE_TITLE = anyOf([
  /\b(?:change ?log|release (?:notes|history)|version history|what'?s new|road ?map|wish ?list|deprecat\w+|legacy)\b/,
  /\b(?:(?:breaking|notable|recent|incompatible) changes|changes (?:in|since|from) (?:v|version )?\d|(?:migration|upgrade) (?:guide|notes))/,
  /\b(?:migrating|migration|upgrading|upgrade) (?:from|to)\b|^(?:removed|planned|future|upcoming)\b/,
  /^\W*(?:v|version )\d+\.\d|^\W*\d+\.\d+(?:\.[\dx]+)?\W*(?:$|\d{4})/,
]);

/** These words are also the names of tools and of their commands, so they count only as a section's whole title. */
const PAST_OR_FUTURE_WORD =
  /^\W*(?:changes|history|releases|news|migrating|upgrading|to-?do|proposals?|rfcs?|adrs?|ideas|blog|posts|v\d+)\W*$/i;

const NOT_CURRENT = anyOf([
  /\b(?:was|were|been|got|now) (?:\w+ )?(?:removed|dropped|renamed|replaced|retired|superseded|called)/,
  /\b(?:removed|dropped|renamed|replaced|gone) (?:in|since|as of) (?:v|release|favou?r|\d)/,
  /\b(?:renamed (?:from|to)|deprecated|obsolete|formerly|used to be|is now `|is gone|previously (?:called|named|known|`))/,
  /\b(?:old|older|former|earlier|previous|legacy|future|next|upcoming) (?:`|(?:\w+ )?(?:versions?|releases?|name|flag|option|syntax|spelling))/,
  /\b(?:before|prior to|until) (?:v|version )\d|\b(?:before|prior to|until) \d+\.\d/,
  /\bno `(?:-|[^`]+` (?:sub)?command)|(?:not|n't|no longer) (?:have|has|support|accept|implement|offer|provide)s? (?:an? |the )?`/,
  /\b(?:typo|misspel|mistyp|did you mean|coming soon|hypothetical|unknown (?:flag|option|command))/,
  /\bno longer (?:accepted|supported|works?|exists?|available)\b|^\W*v?\d+\.x\b/,
  /\(removed\)|^\W*(?:old|before|was|removed|wrong|bad|incorrect)\W*$/,
]);

const UNCERTAIN = anyOf([
  /\b(?:removed|renamed|dropped|replace[sd]|previously|no longer|any ?more|planned|unsupported)\b/,
  /(?:not|n't) (?:yet|supported|implemented|available)\b|` (?:\w+ )?does(?: not|n't) exist/,
  /\b(?:plug-?ins?|extensions? (?:adds?|commands?|provides?)|add-?ons?|alias(?:es)? (?:set|add)|custom (?:sub)?commands?)\b/,
  /\b(?:windows|mac ?os|os ?x|nightly|experimental|enterprise|(?:built|compiled) with|features? (?:flag|gate|is enabled))\b/,
  /` feature\b|\b(?:passed|forwarded|handed) (?:on |through |along |directly )?to\b|\b(?:(?:is|as) an error|rejected|refused)\b/,
]);

const EXTENSIBLE_TITLE =
  /\b(?:plug-?ins?|extending|add-?ons?|aliases|custom (?:sub)?commands|windows|mac ?os|experimental)\b/i;

const SETUP_TITLE =
  /\b(?:install\w*|build\w*|compil\w+|develop\w*|contribut\w+|hacking|test(?:s|ing)|bench\w*|releas\w+|packag\w+|compar\w+|differences?|alternatives?|related|vs|versus)\b/i;

const COMPARISON =
  /\b(?:like|unlike|similar|equivalent|same as|analogous|inspired|compatible|corresponds?|as in)\b|\w['’]s `-/i;

/** "Start the server with `--x`" names what is started because it is not the tool itself. */
const STARTS_ANOTHER =
  /\b(?:(?:re)?start|run|launch|invoke) (?:the|your) (?:\w+ )?(?:server|daemon|browser|compiler|interpreter|editor|shell|database|engine|container)\b[^.`]{0,20} with `-/i;

/** Programs whose flags documents often discuss. Names that are also everyday words count only as inline code. */
const PROGRAMS = names(`
  ack ag apk apt apt-get awk bash brew bun cargo chmod chrome clang cmake conda cp curl deno dnf docker dpkg emacs
  eslint ffmpeg fzf gcc gdb git gpg gradle grep gzip helm java jest jq kubectl ld ls maven meson mkdir mocha mv mvn
  mypy nix node npm npx openssl pacman perl pip pip3 pipx pnpm podman poetry powershell pre-commit prettier pytest
  python python3 rg ripgrep rm rsync ruby rustc rustup scp sed sh ssh sudo systemctl tar tmux tox tsc uv uvx vim
  webpack wget xargs yarn yum zsh
`);
const EVERYDAY_PROGRAMS = names(`
  cat configure cut date diff du echo env export find fish go head install less make man set sort tail test time tree
  watch
`);

/** A document or section about what was or will be, such as a change log or a road map. */
export function isAboutAnotherTime(doc: string, headings: readonly string[]): boolean {
  const folders = doc.replace(/\.\w+$/, "").split("/").map((part) => part.replaceAll(/[-_]/g, " "));
  return [...folders, ...headings].some((title) => PAST_OR_FUTURE_TITLE.test(title)) ||
    [...folders, ...headings.slice(1)].some((title) => PAST_OR_FUTURE_WORD.test(title));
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
  const words =
    [text, ...titles.map((title) => title.replaceAll("_", " "))].join(" ").toLowerCase().match(/`?[a-z][\w-]*/g) ?? [];
  return COMPARISON.test(text) || STARTS_ANOTHER.test(text) || titles.some((title) => SETUP_TITLE.test(title)) ||
    words.some((word) => {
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
