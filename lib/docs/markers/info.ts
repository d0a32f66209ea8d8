import type { Directives } from "../document.ts";
import { type Marker, timeoutOf } from "./marker.ts";
import { ownMarker } from "./own.ts";

const LONGEST_INFO = 1000;
const ATTRIBUTE = /(?<![\w-])["']?([\w-]+)["']? ?[=:] ?(?:"([^"]*)"|'([^']*)'|([^\s,{}]+))/g;
const OWN = /(?<![\w=/"'-])kibble: ?((?:"[^"]*"|'[^']*'|[^\s}"'])*)/gi;
const SKIP = /\b(?:readme-ci|mdtest): ?skip\b|\btestIgnore\b|(?<=,|^rust ) ?(?:ignore|no_run|compile_fail)\b/i;

/** What a fence says after its backticks. */
export interface Info {
  readonly language: string;
  readonly title?: string;
  readonly markers: readonly Marker[];
}

export function readInfo(written: string): Info {
  const info = written.slice(0, LONGEST_INFO).trim();
  const own = [...info.matchAll(OWN)].map(([all, words]) => ownMarker(words, all));
  const rest = info.replace(OWN, "").trim();
  const attributes = attributesOf(rest);
  const title = attributes.get("title") ?? attributes.get("filename") ?? attributes.get("caption") ??
    /(?:^|\s)\[([^[\]]+)\]/.exec(rest)?.[1] ?? /^\w+:([\w./-]*\.\w+)(?:\s|$)/.exec(rest)?.[1];
  return { language: languageOf(rest), title, markers: [{ directives: foreignDirectives(rest, attributes) }, ...own] };
}

/** The `name="value"` and `name: value` pairs of an info string or a tag. */
export function attributesOf(text: string): ReadonlyMap<string, string> {
  const pairs = [...text.slice(0, LONGEST_INFO).matchAll(ATTRIBUTE)];
  return new Map(pairs.map(([, name, double, single, bare]) => [name, double ?? single ?? bare]));
}

function languageOf(info: string): string {
  if (/^(?:(?:readme-ci|mdtest):|testIgnore\b)/i.test(info)) return "";
  const [, name = "", next] = /^(?:\{ ?)?\.?(\w[\w+#.-]*)(=?)/.exec(info) ?? [];
  return next ? "" : name.toLowerCase().replace(/^language-/, "");
}

function foreignDirectives(info: string, attributes: ReadonlyMap<string, string>): Directives {
  const is = (name: string, value: string): boolean => attributes.get(name) === value;
  const skipping = [["excludeFromRunAll", "true"], ["ignore", "true"], ["transform", "false"]]
    .find(([name, value]) => is(name, value));
  const platform = attributes.get("tesh-platform");
  const skip = SKIP.exec(info)?.[0].trim() ?? skipping?.join("=") ??
    (platform && !platform.includes("linux") ? `tesh-platform=${platform}` : undefined);
  const file = attributes.get("tesh-fixture") ?? (is("type", "file") ? attributes.get("path") : undefined);
  const nonzeroOk = /[1-9]/.test(attributes.get("tesh-exitcodes") ?? "") || /(?:, ?|^rust )should_panic\b/.test(info);
  return {
    ...skip && { skip },
    ...file && { file },
    ...nonzeroOk && { nonzeroOk },
    ...["background", "detached", "tesh-long-running"].some((name) => is(name, "true")) && { background: true },
    ...is("mdtest", "continue") && { continue: true },
    ...timeoutOf(attributes.get("timeout") ?? attributes.get("tesh-timeout")),
  };
}
