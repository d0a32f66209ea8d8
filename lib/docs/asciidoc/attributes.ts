import { between, type Include, lineRanges } from "../includes.ts";
import { attributesOf } from "../markers/info.ts";
import type { Place, Source } from "../source.ts";

const REFERENCE = /(\\?)\{(\w[\w-]*)\}/g;
/** Values may be made of other values, which would otherwise double with each line. */
const LONGEST_VALUE = 500;

/** A document's attributes. It is read as GitHub shows it. */
export class Attributes {
  readonly #values = new Map([["env-github", ""], ["empty", ""], ["sp", " "], ["nbsp", " "], ["vbar", "|"], [
    "plus",
    "+",
  ]]);

  /** Takes a `:name: value` line; false for any other. */
  define(text: string): boolean {
    const [, before, name, after, value = ""] = /^:(!?)(\w[\w-]*)(!?):(?:\s(.*))?$/.exec(text) ?? [];
    if (before || after) this.#values.delete(name);
    else if (name) this.#values.set(name, this.fill(value.trim()).slice(0, LONGEST_VALUE));
    return name !== undefined;
  }

  get(name: string): string | undefined {
    return this.#values.get(name);
  }

  fill(text: string): string {
    return text.replace(REFERENCE, (all, escape, name) => escape ? all.slice(1) : this.#values.get(name) ?? all);
  }

  /** The first reference that has no value here. A site's build may give it one. */
  unknownIn(text: string): string | undefined {
    return /(?<![\\$])\{\w[\w-]*\}/.exec(text.replace(REFERENCE, (all, _, name) => this.#values.has(name) ? "" : all))
      ?.[0];
  }

  holds(condition: string, names: string): boolean {
    const isSet = (name: string): boolean => this.#values.has(name);
    const defined = names.includes("+") ? names.split("+").every(isSet) : names.split(",").some(isSet);
    return condition === "ifeval" || defined === (condition === "ifdef");
  }

  /** Reads an `include::` line. Antora's `partial$` and `example$` name folders of the page's module. */
  include(text: string, place: Place): Include | undefined {
    const [, written, list] = /^include::([^[]+)\[(.*)\]\s*$/.exec(text) ?? [];
    if (!written) return undefined;
    const options = attributesOf(list);
    const [tags, lines] = [options.get("tag") ?? options.get("tags"), options.get("lines")];
    const tagged = (file: Source): Source[] =>
      tags!.split(/[;,]/, 100).flatMap((tag) =>
        /[*!]/.test(tag) ? [file] : between(file, `tag::${tag}[]`, `end::${tag}[]`)
      );
    const pick = lines ? (file: Source) => lineRanges(file, lines) : tags ? tagged : undefined;
    return { place, target: this.fill(written).replace(/^(partial|example|page)\$/, "/$1s/"), pick };
  }
}
