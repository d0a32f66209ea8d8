/** The ways in which docs mark something for the reader to fill in. */

/** Holes in the shell syntax itself. A space after `<` ends the match, so `sort < in > out` still runs. */
export const UNQUOTED = [
  /(?<!<)<[A-Za-z][^<>\n|&;]{0,60}(?<=\S)>/,
  /(?<=\s)(?:\.\.\.|…)(?=\s|$)/,
  /[«‹⟨][\w -]{1,40}[»›⟩]|\$\{?YOUR_\w+\}?/,
];
export const BRACED = /(?<=[\s=/:@])\{\{? ?[A-Za-z][\w -]{2,40}\}\}?(?=[\s/.:]|$)/;

/** Holes in one argument, quoted or not. */
export const IN_WORD = [
  /(?:^|[^\w-])(?:path|some\/path)\/to(?:\/|$)|\bpath[_-]to[_-]\w|^\/?(?:some|my)\/(?:path|dir|directory|folder)\b|(?:^|=)\/(?:your|where\/to)\//i,
  /(?:^|[\s=/:@.-])(?:your|YOUR)[-_]?[A-Za-z]{2}(?<!yourse)[\w-]*(?=$|[/.:@])/,
  /(?:^|[\s=/:@_-])(?:x{4,}|X{3,}(?<!\.X+)|[xX]\.[yY]\.[zZ]|\*{3,})(?:$|[/.:@_-])/,
  /(?:^|[\s=_-])(?:change[-_]?me|replace[-_]?(?:me|with\w*)|(?:key|token|secret|password|id|name|value|url|path)[-_](?:goes[-_])?here)$/i,
  /^(?=[\w=-]*[\d_=-])[\w=-]{2,}(?:\.\.\.|…)[\w-]{0,6}$/,
  /:\/\/(?:[\w-]+\.)*(?:[\w-]+\.tld|(?:my|some)-?(?:host|server|domain|site)\w*(?:\.\w+)?|host(?:name)?|HOST)(?:[:/]|$)/,
  /(?:github|gitlab)\.com[:/](?:user(?:name)?|you|owner|org|USER(?:NAME)?|OWNER)\//,
];

export const QUOTED_HOLE =
  /(?:^|[\s=/:@])(<(?:[A-Z][A-Z_ -]+|[a-z]+(?:[-_ ][a-z]+)+|token|key|password|name|url|id|version)>)/;

export const METAVARIABLE =
  /^(?:[A-Z]+[_-])*(?:FILE(?:NAME)?|DIR(?:ECTORY)?|PATH|URL|NAME|ID|KEY|TOKEN|PATTERN|QUERY|COMMAND|ARGS?|OPTIONS?|INPUT|OUTPUT|VALUE|HOST|PORT|VERSION|SOURCE|DEST|TARGET|USER(?:NAME)?|PASSWORD|OWNER|REPO|CODE|STRING|TEXT|NUMBER|EXPR(?:ESSION)?|REGEX|EMAIL|BRANCH|PROJECT|PACKAGE|FORMAT|TYPE|SIZE|SEQ|UNIT)S?\d?$/;
export const NAMED_FOR_ITS_ROLE = /^(?:path|pattern|file(?:name)?|directory)$/;

/** Too short to be skipped unseen, since `-a N` may mean "no". */
export const SHORT_METAVARIABLE = /^(?:[A-Z]|NUM|INT|COUNT|SECS|SECONDS|WIDTH|HEIGHT|LEVEL|MODE|DATE|LANG|COLOU?R)$/;

/** A whole string in a snippet. */
export const HOLE_IN_CODE =
  /^<\w+[ _-][\w -]+>$|^<[A-Z]+>$|\b(?:your|YOUR)[-_ ]|\bpath\/to\b|^x{3,}$|^\S*(?:\.\.\.|…)$|^[A-Z]+(?:_[A-Z]+)+$/;
/** Such as `pluginName` or `user-id`. */
export const NAMES_ITS_PLACE = /^[a-z][\w-]*(?:Name|Value|Key|Id|[-_](?:name|value|key|id))$/;

const STAND_IN =
  /(?:^|\/)(?:my|your|some|foo|bar|baz|file|input|in|output|out|other|another|old|new|one|two|[a-z])(?:[-_.\d/A-Z]|$)|(?:^|\/)my\w/;
export const SAMPLE_FOLDER = /^(?:\.\.\/)*(?:examples?|samples?|demos?|testdata|test[-_]data|fixtures|contrib)\//;

/** A name such as `mydir` or `input.txt`, which stands for one of the reader's. */
export function isStandIn(path: string): boolean {
  return STAND_IN.test(path) && !SAMPLE_FOLDER.test(path);
}

/** A name such as `myPlugin` or `foo`, which nobody means literally. */
export function isMadeUp(name: string): boolean {
  return /^(?:my|your|some|foo|bar|baz|xxx)/i.test(name);
}

/** A word that documents write where the reader's own goes. */
export function isUsageWord(word: string): boolean {
  return /^(?:(?:sub-?)?(?:command|cmd)s?(?:[-_]name)?|action|verb|options?|flags?|args?|arguments?|(?:file|dir)(?:name)?s?|directory|path|input|output|pattern|url|name|foo|bar|baz|x+|xyz|something|anything|(?:my|your|some)[-_]?\w{3,}.*)$/
    .test(word);
}
