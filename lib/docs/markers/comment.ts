import type { Directives } from "../document.ts";
import { foldSpaces } from "../inline.ts";
import { type Marker, timeoutOf } from "./marker.ts";
import { ownMarker } from "./own.ts";

const LONGEST_MARKER = 2000;

const REGIONS: readonly (readonly [RegExp, Marker["region"]])[] = [
  [/^\(?test ignore start\)?$|^skip: ?start\b/i, "start"],
  [/^\(?test ignore end\)?$|^skip: ?end\b/i, "end"],
  [/^pytest-codeblocks: ?skipfile$/i, "file"],
];

/** A condition cannot be weighed here, so a block that is sometimes skipped is skipped. */
const SKIPS = [
  /^readme-ci: ?skip\b/i,
  /^(?:# ?)?mdtest: ?skip\b/i,
  /^(?:pytest\.mark\.skip|pytest-codeblocks: ?(?:skip|importorskip))/i,
  /^phmdoctest-(?:mark\.)?skip/i,
  /^skip: ?next\b/i,
  /^\$MDX\b.*(?:\bskip\b|non-deterministic=command|os_type ?(?:= ?(?:Win32|Cygwin)|<> ?Unix))/,
];

const MEANINGS: readonly (readonly [RegExp, (found: RegExpExecArray) => Directives])[] = [
  [/^(?:# ?)?mdtest: ?continue\b|^pytest-codeblocks: ?cont$/i, () => ({ continue: true })],
  [/^!test exit (?:nonzero|[1-9])|^(?:pytest\.|phmdoctest-)mark\.xfail/, () => ({ nonzeroOk: true })],
  [/^STEP\b.*\bexpected_return_code:(?! ?0\b)/, () => ({ nonzeroOk: true })],
  [/^\(?step\b.*\bexitCodes"?: ?\[[0, ]*[1-9]/, () => ({ nonzeroOk: true })],
  [/^expected_similarity ?=|^!test (?:out|err) |^pytest-codeblocks: ?expected-output/, () => ({ output: true })],
  [/^\(?step\b.*\bbackground"?: ?(?:true|\{)/i, () => ({ background: true })],
  [/^\$MDX\b.*\bfile=([^\s,]+)(?!.*\bpart=)/, ([all, file]) => /\bpart=/.test(all) ? {} : { file }],
  [/^runbook:.*\btimeout=(\S+)/, ([, duration]) => timeoutOf(duration)],
  [/^STEP\b.*\btimeout_seconds: ?(\d+)/, ([, seconds]) => timeoutOf(seconds)],
];

/** What a comment asks for, given its text without the markup's delimiters. */
export function commentMarker(comment: string): Marker {
  const text = foldSpaces(comment.slice(0, LONGEST_MARKER));
  const own = /^kibble ?:(.*)/i.exec(text);
  if (own) return ownMarker(own[1].replace(/\bkibble:/gi, ""), text);
  const region = REGIONS.find(([pattern]) => pattern.test(text))?.[1];
  if (region) return { region };
  if (SKIPS.some((pattern) => pattern.test(text))) return { directives: { skip: text } };
  const meanings = MEANINGS.map(([pattern, meaning]) => {
    const found = pattern.exec(text);
    return found && meaning(found);
  });
  return { directives: Object.assign({}, ...meanings) };
}

/** `# mdtest: skip` and `# kibble: skip` may also stand on a line of their own inside the block. */
export function markersInCode(lines: readonly string[]): { offset: number; comment: string }[] {
  return lines.flatMap((text, offset) => {
    const found = /^\s*(?:\$ )?(?:#|\/\/) ?(mdtest:.*|kibble: ?(?:skip|continue)\s*$)/i.exec(text);
    return found ? [{ offset, comment: found[1] }] : [];
  });
}
