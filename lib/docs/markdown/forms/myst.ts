import { readRst } from "../../rst/rst.ts";
import { placeOf } from "../../source.ts";
import { directiveOf } from "../../sphinx/directive.ts";
import { readDirective } from "../../sphinx/handlers.ts";
import { fenceAt } from "../fence.ts";
import type { Form } from "../reader.ts";

/** A fence that names a directive. R Markdown and Quarto name a language in the same way, and are left as code. */
export const mystDirective: Form = {
  start: /^\s*(?:`{3,}|~{3,}) ?\{[\w:-]+\}/,
  read(source, index, reader) {
    const fence = fenceAt(source, index);
    if (!fence) return undefined;
    const [, name, argument] = /^\{([\w:-]+)\}(.*)/s.exec(fence.info)!;
    if (name === "eval-rst") reader.out.nested(fence.body, () => readRst(fence.body, reader.reading));
    else if (!readDirective(directiveOf(placeOf(source, index), name, argument, fence.body), reader)) return undefined;
    return fence.end;
  },
};

export const mystComment: Form = {
  start: /^% ?(?:kibble|skip|mdtest) ?:/i,
  read(source, index, { out }) {
    out.markers.comment(placeOf(source, index), source.lines[index].slice(1));
    return index + 1;
  },
};
