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

/** It has something that belongs only outside a method. */
function hasMembers(code: string): boolean {
  return /^(?:@|(?:public|private|protected|static|class|interface|enum|record|void) )/m.test(code);
}

/** It does more than declare: it has a statement, or a method with a body. */
export function canBeWrapped(code: string): boolean {
  return !/^package /m.test(code) &&
    (hasMembers(code) ? /\)[\w\s,]*\{/ : /^\w.*[=(]/m).test(code.replace(IMPORT, ""));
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
  const body = `${code.replace(IMPORT, "")}\n`;
  const main = (statements: string) => `public static void main(String[] args) throws Throwable { ${statements} }`;
  const members = !hasMembers(code) ? main(body) : /^\w.*\bvoid main\(/m.test(code) ? body : body + main("");
  return `${imports} class Snippet { ${members} }`;
}
