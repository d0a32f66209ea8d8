import type { Block, Document, Passage } from "../../docs/document.ts";
import { quote } from "../../shell/quote.ts";
import { addressesAfterCommands, addressesInProse, mayStartServer, type Visit } from "../addresses.ts";
import type { ShellLine } from "../plan.ts";
import { blockOf } from "./block.ts";

const CURL = "curl -sSL --max-redirs 5 --max-time 60 -o /dev/null";

const visitsByBlock = new WeakMap<Block, Visit>();

/** Only after something may have been started. */
export function visits(passages: readonly Passage[], { blocks, path }: Document): Block[] {
  const inProse = passages.flatMap((passage) =>
    addressesInProse(passage)
      .filter(({ visit }) =>
        visit === "told"
          ? blocks[0]?.line < passage.line || passage.kind === "item"
          : blocks.some((block) => block.line < passage.line && mayStartServer(block))
      )
      .map((address) => ({ address, place: passage }))
  );
  const inBlocks = blocks.filter(({ doc, directives }) => doc === path && !directives.skip)
    .flatMap((block) => addressesAfterCommands(block).map((address) => ({ address, place: block })));
  return [...inProse, ...inBlocks].map(({ address: { url, line, visit }, place }) => {
    const block = blockOf(place, line, `${CURL} ${quote(url)}`);
    visitsByBlock.set(block, visit);
    return block;
  });
}

export function visitOf(block: Block): Visit | undefined {
  return visitsByBlock.get(block);
}

/** A visit is reported as the address that the page gives, not as the curl line that stands in for a browser. */
export function visitIn(block: Block, line: ShellLine): ShellLine {
  const visits = visitsByBlock.get(block);
  if (!visits) return line;
  return { ...line, visits, command: { ...line.command, text: line.command.calls[0].args.at(-1)!.value } };
}
