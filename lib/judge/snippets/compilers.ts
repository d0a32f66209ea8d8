import { isWithin, type Language } from "../../plan/languages/language.ts";
import { ownModules } from "../../plan/languages/mod.ts";
import type { Repository } from "../../repo/repository.ts";
import type { Raised } from "./report.ts";

const GO_ERROR = /^\S*snippet\.go:(?<line>\d+):\d+: (?<message>.*)/gm;
const RUST_ERROR = /^error(?:\[\w+\])?: (?<message>.*)\n *--> \S*snippet\.rs:(?<line>\d+)/gm;

/** The first that matches a compiler's message gives its kind, and captures the subject. */
const KINDS: readonly (readonly [RegExp, Raised["kind"]])[] = [
  [/^(?:syntax error|expected (?:one of|item|expression|identifier|['`])|unexpected token|unknown start of)/, "syntax"],
  [/(?:provides|providing) package ([^\s;:]+)|^package (\S+) is not in|^module (\S+): /, "module"],
  [/^cannot find module or crate `(\w+)`|^file not found for module `(\w+)`/, "module"],
  [/^undefined: \w+\.(\w+)/, "export"],
  [/^undefined: (\w+)|^cannot find [\w ,]+ `(\w+)` in this scope|undeclared type `(\w+)`/, "name"],
  [
    /^unresolved imports? `(\w+)`|(?:crate or module|module or (?:unlinked )?crate|find crate for|module) `(\w+)`$/,
    "module",
  ],

  [/^unresolved imports? `[\w:]+::(\w+)`|^cannot find [\w ,]+ `(\w+)` in (?:crate|module)/, "export"],
  [/has no field or method (\w+)|^no (?:[\w ,]+ named|field) `(\w+)`|^unknown field (\w+)/, "member"],
];

/** The error that explains a failed build. A missing package or name comes first, as the rest may follow from it. */
export function compilerError(output: string, language: Language, repository: Repository): Raised | undefined {
  const errors = [...output.matchAll(language.name === "go" ? GO_ERROR : RUST_ERROR)].map(({ groups }): Raised => {
    const { message, line } = groups!;
    const [pattern, kind = "signature"] = KINDS.find(([pattern]) => pattern.test(message)) ?? [];
    const subject = pattern && message.match(pattern)!.slice(1).find(Boolean);
    const crate = message.match(/^unresolved imports? `(\w+)::/)?.[1];
    const isForeign = crate && !isWithin(crate, ["std", ...ownModules(language, repository)]);
    return {
      type: "it does not compile",
      message,
      line: Number(line),
      ...(isForeign ? { kind: "module", subject: crate } : { kind, subject }),
    };
  });
  const first = (kind: Raised["kind"]) => errors.find((error) => error.kind === kind);
  return first("syntax") ?? first("module") ?? first("export") ?? first("name") ?? errors[0];
}
