import { withoutText } from "../../ecosystems/language.ts";
import type { Snippet } from "../../plan/plan.ts";

const IMPORT = /^(?:#include .*|(?:import|use|using) [\w.:*{}, ]+;)/gm;

/** A compiled snippet shares nothing with earlier ones, so the block that declares a name which it lacks is put in front of it. */
export class EarlierBlocks {
  readonly #blocks: {
    readonly language: string;
    readonly line: number;
    readonly code: string;
    readonly whole: string;
  }[] = [];

  /** `whole` is the code with whatever it needed in front. */
  note({ language, command, run }: Snippet, whole = run): void {
    this.#blocks.push({ language, line: command.line, code: withoutText(run), whole });
  }

  /** A whole program cannot go in front of another, but its imports can. */
  noteImports(snippet: Snippet): void {
    this.note({ ...snippet, run: snippet.run.match(IMPORT)?.join("\n") ?? "" });
  }

  /** The snippet after the imports of the earlier blocks, if they have any that it lacks. */
  afterImports(snippet: Snippet): Snippet | undefined {
    const imports = this.#blocks.filter(({ language }) => language === snippet.language)
      .flatMap(({ whole }) => whole.match(IMPORT) ?? []).filter((line) => !snippet.run.includes(line));
    if (imports.length === 0) return undefined;
    const assumptions = [...snippet.assumptions ?? [], "it has the imports of the blocks above"];
    return { ...snippet, run: [...new Set(imports), snippet.run].join("\n"), assumptions };
  }

  /** The snippet after the last block that declares the name. */
  before(snippet: Snippet, name: string): Snippet | undefined {
    if (!/^\w+$/.test(name)) return undefined;
    const declares = new RegExp(
      String
        .raw`\b(?:class|struct|record|enum|type|va[lr]|let(?: mut)?|const) ${name}\b|^\w\S* [*&]?${name} ?=|^(?:\w+, )*${name}(?:, \w+)* :=`,
      "m",
    );
    const found = this.#blocks.findLast(({ language, code }) => language === snippet.language && declares.test(code));
    return found && {
      ...snippet,
      // In a method, a class may not be public.
      run: `${found.whole.replace(/^(?:(?:public|private|static) )+/gm, "")}\n${snippet.run}`,
      assumptions: [...snippet.assumptions ?? [], `it goes on from the block on line ${found.line}`],
    };
  }
}
