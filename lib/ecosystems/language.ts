import type { Block } from "../docs/document.ts";
import type { Raised } from "../judge/snippets/report.ts";
import type { Skip } from "../plan/reasons.ts";
import type { Manifest, Repository } from "../repo/repository.ts";
import type { Grammar } from "./syntax_slips.ts";

/** What can be told of a language's snippets without running them. */
export interface Language {
  readonly name: string;
  /** What a block's label, or `--lang`, may call it. */
  readonly labels: readonly string[];
  readonly toolchain: Manifest["toolchain"];
  /** Matches the name of a file in this language. */
  readonly extension: RegExp;
  /** Recognises a block that has no label. */
  claims?(block: Block): boolean;
  /** Recognises a block that has no label, on a page whose last snippet was in this language. */
  continues?(block: Block): boolean;
  /** Why it cannot run, where the text alone settles that. */
  skip?(code: string, block: Block, usesProject: boolean): Skip | undefined;
  /** The modules that it imports, as written. */
  imports(code: string): string[];
  /** The names by which the repository's packages are imported. */
  ownModules(repository: Repository): string[];
  /** Given some code that does not show everything, what kibble assumes in running it. */
  assumption?(code: string): string | undefined;
  /** Whether statements use the project, though they import nothing. */
  usesUnimported?(code: string, repository: Repository): boolean;
  /** The names that it takes from these modules, as far as its text shows. */
  namesTaken?(code: string, own: readonly string[]): string[];
  /** Another package can add methods to the project's types, so that a missing one may be that package's. */
  readonly hasExtensionMethods?: boolean;
  /** A missing export or member may be down to the imports that kibble chose for the code. */
  lacksImport?(error: Raised, code: string, repository: Repository): boolean;
  /** Matches the declaration of a type that has no value when the code runs. */
  declaresType?(name: string): RegExp;
  /** In the project's source, a sign that it offers names which it never spells. */
  readonly offersUnspelt?: RegExp;
  /** Where kibble has a parser for it: each use of a name that is not built in. Undefined if the code does not parse. */
  namesIn?(code: string): Promise<NameUse[] | undefined>;
  /** Its words for the constants that other languages spell otherwise, by those other spellings. */
  readonly constants?: Readonly<Record<string, string>>;
  /** Whether any program can import a module of this name. */
  isStandardModule?(name: string): boolean;
  /** Matches a public definition at the top level of a source file, and captures its name. It is global. */
  readonly definitions?: RegExp;
  /** Matches its strings and comments, so that the brackets and quotes of the rest can be paired. It is global. */
  readonly literals?: RegExp;
  /** Where kibble has a parser for it: what it takes to find a slip by repairing it. */
  grammar?(): Promise<Grammar>;
  /** For a compiled language: the errors in a failed build's output. */
  compilerErrors?(output: string, own: readonly string[]): Raised[];
  /** What the sandbox lacks, where an error shows that the code is for another runtime. */
  missingRuntime?(error: Raised): Skip | undefined;
  /** A loop or call that is not meant to end. */
  readonly endless: RegExp;
}

export interface NameUse {
  readonly name: string;
  /** From 0. */
  readonly row: number;
  /** An `owner` is read for one of its members. A `definition` is that of a function or a class. */
  readonly role: "read" | "owner" | "callee" | "import" | "parameter" | "variable" | "definition";
}

export interface SyntaxSlip {
  /** From 0. */
  readonly row: number;
  readonly what: string;
  /** That line as it should be. */
  readonly mended?: string;
}

/** Matches the strings and comments of Go, Java, Kotlin, C#, C and C++. */
export const C_LITERALS =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|"""[^]*?"""|`[^`]*`|\b\d[\w']*|\b(?:u8|[uUL])?R"(\w*)\([^]*?\)\1"|@\$?"(?:""|[^"])*"|"(?:\\[^]|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;

export function packageNames(repository: Repository, toolchain: Manifest["toolchain"]): string[] {
  return repository.manifests.flatMap((manifest) => manifest.toolchain === toolchain && manifest.name || []);
}

export function captures(code: string, pattern: RegExp): string[] {
  return [...code.matchAll(pattern)].map((match) => match[1]);
}

/** Code of a C-like language, without its strings and comments. */
export function withoutText(code: string): string {
  return code.replace(/"(?:\\.|[^"\\\n])*"|`[^`]*`|\/\/.*/g, "");
}

/** How many braces a program leaves open by stopping amid a body, as one does that goes on in the page's next block. */
export function bracesLeftOpen(code: string): number {
  const bare = withoutText(code).replace(/'\\?.'/g, "").trimEnd();
  return /\n[ \t]+(?!return\b)\S.*$/.test(bare) ? Math.max(0, bare.split("{").length - bare.split("}").length) : 0;
}

/** Whether code of a C-like language names one of these classes. */
export function namesAny(code: string, classes: ReadonlySet<string>): boolean {
  return withoutText(code).match(/\b[A-Z]\w+/g)?.some((name) => classes.has(name)) ?? false;
}

/** Whether an imported name is one of these modules, or inside one. */
export function isInModules(imported: string, modules: readonly string[]): boolean {
  return modules.some((module) => imported.startsWith(module) && /^(?:$|[./:])/.test(imported.slice(module.length)));
}

/** The first pattern that matches a compiler's message gives the error its kind, and captures its subject. */
export type ErrorKinds = readonly (readonly [RegExp, Raised["kind"]])[];

/** `pattern` is global, with the groups `message` and `line`. */
export function errorsIn(output: string, pattern: RegExp, kinds: ErrorKinds): Raised[] {
  return [...output.matchAll(pattern)].map(({ groups }) => {
    const { message, line } = groups!;
    const [known, kind = "other"] = kinds.find(([known]) => known.test(message)) ?? [];
    const subject = known && message.match(known)!.slice(1).find(Boolean);
    return { type: "it does not compile", message, line: Number(line), kind, subject };
  });
}
