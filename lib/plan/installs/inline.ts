import type { Block, Document } from "../../docs/document.ts";
import { ECOSYSTEMS } from "../../ecosystems/mod.ts";
import { parseCommand } from "../../shell/parse.ts";
import type { Project } from "../project.ts";
import type { Situation } from "../rules/rule.ts";
import { fetchOf } from "./mod.ts";

const WARNS_OFF =
  /\b(?:not|never|don['’]t|instead of|rather than|no longer|formerly|previously|used to|deprecated)\b[^.;:,]{0,30}$/i;

/** The project's own installs that stand in the prose, each as if it were a block of one line. */
export function inlineInstalls(document: Document, project: Project): Situation[] {
  return document.passages.flatMap((passage) =>
    passage.spans.flatMap((span) => {
      if (!/ (?:install|i|add|get) |\| ?(?:sudo )?(?:ba)?sh\b/.test(span.text)) return [];
      const command = parseCommand(span.text.replace(/^\$ /, ""), span.line);
      const lead = passage.text.slice(0, Math.max(0, passage.text.indexOf(span.text) - 1)).slice(-200).replaceAll(
        "\n",
        " ",
      );
      if (command.syntaxError || !fetchOf(command, project)?.own || WARNS_OFF.test(lead)) return [];
      const block: Block = {
        doc: passage.doc,
        line: span.line,
        endLine: span.line,
        lines: [span.text],
        language: "",
        form: "html",
        headings: passage.headings,
        before: lead,
        after: "",
        tabs: [],
        directives: passage.skipped ? { skip: "a marker" } : {},
      };
      return { command, block, siblings: [command], project };
    })
  );
}

/** The project's own entries in blocks that show the reader's manifest, each as the line that would add it. */
export function declaredInstalls(document: Document, project: Project): Situation[] {
  return document.blocks.flatMap((block) =>
    ECOSYSTEMS.flatMap(({ addsAs }) => addsAs?.(block) ?? []).flatMap(({ text, row }) => {
      const command = parseCommand(text, block.line + row);
      return fetchOf(command, project)?.own ? { command, block, siblings: [command], project } : [];
    })
  );
}
