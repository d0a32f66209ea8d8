const MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}";
const DAY = "(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]{0,6},? ";
const CLOCK = String.raw`\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d+)?(?: ?[AP]M)?(?:Z| ?[+-]\d\d:?\d\d)?(?: [A-Z]{3,4}\b)?`;

/** What differs between two honest runs, wherever it stands. */
const ALWAYS: readonly (readonly [RegExp, string])[] = [
  [/(?<![\w/])(?:\/(?:home|Users)\/[\w.-]+|\/root|[A-Z]:\\Users\\\w+)(?![\w.-])/g, "~"],
  [/(?<![\w/.])(?:~\/(?!\.)|\/(?:tmp|var|private|work|usr|opt|go|path|mnt|srv)\/)[^\s'",:;)]*/g, "<path>"],
  [/(?<![\w/.])\/\S{0,200}\/work(?:\/[^\s'",:;)]*)?/g, "<path>"],
  [new RegExp(String.raw`\b\d{4}[-/]\d\d[-/]\d\d(?:[T ]${CLOCK})?`, "g"), "<date>"],
  [
    new RegExp(
      String.raw`\b(?:${DAY})?(?:${MONTH} \d{1,2},?|\d{1,2} ${MONTH})(?: \d{4})?(?: ${CLOCK})?(?: \d{4})?`,
      "g",
    ),
    "<date>",
  ],
  [/\b\d{1,3}(?:\.\d{1,3}){3}\b|\blocalhost\b/g, "<host>"],
  [
    /(?<![\w.])(?:v\d+\.\d+|\d+\.\d+\.\d+)(?:\.\d+)*(?:[-+.]?(?:dev|rc|a|b|alpha|beta|post|pre)[\w.+-]*)?|(?<=\bversion:? )\d[\w.+-]*/gi,
    "<version>",
  ],
  // Whether digits are grouped depends on the reader's locale.
  [/(?<=(?:^|\s)\d{1,3}(?:,\d{3}){0,5}),(?=\d{3}(?:,\d{3})*(?:\.\d+)?(?:\s|$))/g, ""],
  [/\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|\b0x[0-9a-f]{6,16}\b|(?<=\bpid\W{1,3})\d+/gi, "<id>"],
];

/** Beside other words these are remarks on the run. Alone on a line they are its result, and must match. */
const IN_PASSING: readonly (readonly [RegExp, string])[] = [
  [new RegExp(String.raw`\b${CLOCK}`, "g"), "<time>"],
  [/\b\d[\d.,]{0,20} ?(?:[nµμum]?s|secs?|seconds?|milliseconds?|m|mins?|minutes?|h|hours?|d|days?)\b/g, "<duration>"],
  [/\b\d[\d.,]{0,20} ?(?:[kKMGT]i?B?|B|[kmg]b|bytes?)\b(?:\/s)?/g, "<size>"],
  [
    /\b(?=[0-9a-f]{0,63}\d)(?=[0-9a-f]{0,63}[a-f])[0-9a-f]{7,64}\b|\b(?=\w{0,200}\d)(?=\w{0,200}[A-Za-z])\w{24,}|\b1\d{9}(?:\d{3})?\b/g,
    "<id>",
  ],
];

function replaceAll(line: string, masks: typeof ALWAYS): string {
  return masks.reduce((text, [pattern, mask]) => text.replace(pattern, mask), line);
}

/** A line with what may vary masked, and its spacing and rules evened out. */
export function masked(line: string): string {
  const even = line.trim().replace(/\s+/g, " ").replace(/([-=─━_*#.])\1{3,}/g, "$1$1$1$1");
  const steady = replaceAll(even, ALWAYS);
  const loose = replaceAll(steady, IN_PASSING);
  const isRemark = /[A-Za-z]{2}/.test(loose.replace(/<\w+>/g, "")) || new Set(loose.match(/<\w+>/g)).size > 1;
  return isRemark ? loose.replace(/(?:<duration> ?)+/g, "<duration>") : steady;
}
