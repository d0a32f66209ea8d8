import { attributesOf } from "../../markers/info.ts";
import { dedent, findLine, slice } from "../../source.ts";
import type { Form } from "../reader.ts";

const TAG = /^\s*(?:\{%-?|\{\{[<%]) *(\/|end)?([\w-]+)(?![\w-])(.*)(?:%\}|[>%]\}\})\s*$/;

/** The tags of Jekyll, GitBook and Hugo that stand on a line of their own. */
export const templateTag: Form = {
  start: TAG,
  read(source, index, reader) {
    const [, closing, name, rest] = TAG.exec(source.lines[index])!;
    if (!closing && (name === "highlight" || name === "comment")) {
      const close = findLine(source.lines, index + 1, (text) => /(?:\/|end)(?:highlight|comment)\b/.test(text));
      const body = dedent(slice(source, index + 1, close));
      if (name === "highlight") reader.fence({ info: rest.replaceAll('"', ""), body });
      else reader.out.markers.comment(body, body.lines.join("\n"));
      return close + 1;
    }
    if (name === "tabs" || name === "tabpane") reader.out.endTabSet();
    else if (name === "tab" && closing) reader.out.closeTab();
    else if (name === "tab" && !rest.endsWith("/")) {
      const named = attributesOf(rest);
      reader.out.openTab(named.get("title") ?? named.get("name") ?? named.get("header") ?? rest.replaceAll('"', ""));
    }
    return index + 1;
  },
};
