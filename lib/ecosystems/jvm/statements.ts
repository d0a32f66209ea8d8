/** Makes a program of the statements that a page shows, as a reader's editor would. */
import { remembered } from "../../remembered.ts";
import type { Repository } from "../../repo/repository.ts";
import { namesAny } from "../language.ts";

/** A source file of the library: its package's folder, and its name. */
export const SOURCE = /(?:^|\/)src\/(?:main|commonMain|jvmMain)\/(?:java|kotlin)\/([\w/]+)\/(\w+)\.(?:java|kt)$/;
const IMPORT = /^import .*;/gm;
const STANDARD = "java.io java.math java.nio.file java.time java.util java.util.function java.util.stream".split(" ");

export function isProgram(code: string): boolean {
  return /\bstatic void main\(/.test(code) && /^(?:public )?(?:final )?class /m.test(code);
}

/** Nothing in it belongs only outside a method, and it does more than declare. */
export function canBeWrapped(code: string): boolean {
  return !/^(?:@|(?:package|public|private|protected|static|class|interface|enum|record|void) )/m.test(code) &&
    /^\w.*[=(]/m.test(code.replace(IMPORT, ""));
}

const classesOf = remembered(({ files }: Repository) =>
  new Set([...files].flatMap((path) => path.match(SOURCE)?.[2] ?? []))
);

export function namesOwnClass(code: string, repository: Repository): boolean {
  return namesAny(code, classesOf(repository));
}

/** All that is added in front stands on the first line, so that every other keeps its number. */
export function asProgram(code: string, own: readonly string[]): string {
  if (isProgram(code)) return code;
  const imports = [...code.match(IMPORT) ?? [], ...[...STANDARD, ...own].map((name) => `import ${name}.*;`)].join(" ");
  return `${imports} class Snippet { public static void main(String[] args) throws Throwable { ${
    code.replace(IMPORT, "")
  }\n} }`;
}
