/** The dashes that editors put in place of hyphens. */
const TYPOGRAPHIC_DASHES = /^-?[\u2010-\u2015\u2212]+-?(?=[A-Za-z])/;
const FLAG = /^(--[A-Za-z\d][\w.:-]*|-[A-Za-z][\w-]*)(?=$|[=[])/;
const FLAG_IN_TEXT = /(?<![\w.:=$*<>)\]}-])(?:--(?:\[no-?\]-?)?[A-Za-z\d]|-[A-Za-z\d?@#])(?:[\w-]|[.:](?=\w))*/g;

/** The flag that a whole word stands for: `--out` for `--out=x`. Nothing for a negative number, `-`, `--` or `--x-*`. */
export function flagName(word: string): string | undefined {
  const name = FLAG.exec(word)?.[1];
  return name === undefined || /[-.:]$/.test(name) ? undefined : name;
}

/** Every flag in a piece of text, with `--[no-]x` as both of its forms. */
export function flagsIn(text: string): string[] {
  return (text.match(FLAG_IN_TEXT) ?? []).flatMap((flag) => {
    const negatable = /^--\[no-?\]-?(.+)/.exec(flag)?.[1];
    return negatable ? [`--${negatable}`, `--no-${negatable}`] : [flag];
  });
}

/** `–width` for `–width=3`: a word that would be a flag but for its dash. */
export function typographicFlag(word: string): string | undefined {
  return TYPOGRAPHIC_DASHES.test(word) ? word.split("=")[0] : undefined;
}

export function undashed(flag: string): string {
  return flag.replace(/^[-\u2010-\u2015\u2212]+/, "");
}

export function isCommandWord(word: string): boolean {
  return /^[a-z][a-z\d]*(?:[-_:][a-z\d]+)*$/.test(word);
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}

/** Matches the text where it is not part of a longer flag or name. */
export function wholeWord(text: string): RegExp {
  return new RegExp(`(?<![\\w-])${escapeRegExp(text)}(?![\\w-])`);
}
