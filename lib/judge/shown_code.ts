import { withEarlierPages } from "../plan/chains.ts";
import { tidyPath } from "../shell/operands.ts";
import type { Case } from "./case.ts";
import { mentionsFile } from "./lacks.ts";
import { plain } from "./output/plain.ts";

/** Where the page shows the line of code that a stack trace quotes, if it is from a file that the page had written. */
export function placeInShownCode({ evidence, setting, ledger }: Case): string | undefined {
  const quoted = plain(evidence.output).split("\n").slice(-200).map((text) => text.trim());
  // Python prints the innermost call last, and the others print it first.
  if (quoted.some((text) => text.startsWith("Traceback"))) quoted.reverse();
  const blocks = withEarlierPages(setting.document).steps.filter(({ files }) =>
    files.some(({ path }) => ledger.made.has(tidyPath(path)) && mentionsFile(evidence.output, path))
  ).map(({ block }) => block).reverse();
  for (const text of quoted.filter((text) => /\w[(.=]|\bimport /.test(text))) {
    for (const { doc, line, lines } of blocks) {
      const at = lines.findIndex((shown) => shown.trim() === text);
      if (at >= 0) return `${doc}:${line + at}`;
    }
  }
}
