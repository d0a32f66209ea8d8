import { parse } from "acorn";
import { edits } from "../../repo/nearest.ts";

/** A name that is read and never declared, where a parameter of nearly that name is never read. It needs no run, so it reaches callbacks. */
export function findSlip(code: string): { name: string; meant: string } | undefined {
  const reads = new Set<string>();
  const parameters = new Set<string>();
  const declared = new Set<string>();
  function visit(node: unknown, into: Set<string>): void {
    if (typeof node !== "object" || node === null) return;
    const { type, name, computed, shorthand } = node as {
      type?: string;
      name: string;
      computed?: boolean;
      shorthand?: boolean;
    };
    if (type === "Identifier") return void into.add(name);
    for (const [key, child] of Object.entries(node)) {
      if ((key === "property" || key === "key") && (!computed || shorthand) || key === "label") continue;
      visit(
        child,
        /^params?$/.test(key)
          ? parameters
          : key === "id" || key === "local"
          ? declared
          : key === "right"
          ? reads
          : into,
      );
    }
  }
  try {
    visit(parse(code, { ecmaVersion: "latest", sourceType: "module" }), reads);
  } catch {
    return undefined;
  }
  for (const name of reads.difference(parameters).difference(declared)) {
    const meant = [...parameters.difference(reads)].find((unused) =>
      unused.length > 4 && (name.startsWith(unused) || edits(name, unused) === 1)
    );
    if (meant && !(name in globalThis)) return { name, meant };
  }
}
