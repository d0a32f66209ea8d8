import { dedent, endOfIndented, indentOf, placeOf, slice } from "../../source.ts";
import { directiveOf } from "../../sphinx/directive.ts";
import { readDirective } from "../../sphinx/handlers.ts";
import type { Form } from "../reader.ts";
import { closerFinder } from "./pairs.ts";

const MARK = /^\s*(:{3,})(.*)/s;
const closerOf = closerFinder(MARK);

/** The `:::` containers of Docusaurus, VitePress, VuePress and MyST. */
export const colonContainer: Form = {
  start: MARK,
  read(source, index, reader) {
    const close = closerOf(source, index);
    const text = source.lines[index];
    // With no closer it is mkdocstrings' `::: module`, whose options are indented below it.
    if (close === undefined) {
      return /\w/.test(text) ? endOfIndented(source.lines, index + 1, indentOf(text) + 1) : index + 1;
    }
    const [, braced, name, rest = ""] = /^\s*(?:\{([\w:-]+)\}|([\w-]+))?(.*)/s.exec(MARK.exec(text)![2])!;
    const body = dedent(slice(source, index + 1, close));
    const title = rest.trim().replace(/^\[(.*)\]$/, "$1");
    const aliases: Record<string, string> = {
      "code-group": "tab-set-code",
      details: "dropdown",
      tabs: "tabs",
      tab: "tab",
    };
    const known = braced ?? (Object.hasOwn(aliases, name) ? aliases[name] : "admonition");
    const place = placeOf(source, index);
    const directive = braced
      ? directiveOf(place, known, title, body)
      : { place, name: known, argument: title, options: new Map(), body };
    if (!readDirective(directive, reader)) reader.readNested(directive.body);
    return close + 1;
  },
};
