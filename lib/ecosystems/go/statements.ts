/** Makes a program of the statements that a page shows, as a reader's editor would. */
import { withoutText } from "../language.ts";

const IMPORTS = /^import (?:\([^)]*\)|.*)/gm;
const STANDARD = `bufio bytes context encoding/json errors fmt io log math net net/http net/url os path/filepath reflect
  regexp slices sort strconv strings sync time`.split(/\s+/);

export function isProgram(code: string): boolean {
  return /^package main\b/m.test(code) && /^func main\(\)/m.test(code);
}

export function canBeWrapped(code: string): boolean {
  return !/^package /m.test(code);
}

export function packageOf(path: string): string {
  return path.replace(/[./]v\d+$/, "").split("/").at(-1)!.replace(/^go-|[.-]go$/, "");
}

/** Those of these packages that the code names, and that can be neither a standard one nor a variable of its own. */
export function namedIn(code: string, paths: readonly string[]): string[] {
  return paths.filter((path) => selects(code, packageOf(path)) && !isStandard(packageOf(path)));
}

export function isStandard(name: string): boolean {
  return STANDARD.some((path) => packageOf(path) === name);
}

function selects(code: string, name: string): boolean {
  const bare = withoutText(code);
  return /^\w+$/.test(name) && new RegExp(String.raw`(?<![\w.])${name}\.[A-Z]`).test(bare) && !declares(bare, name);
}

export function declares(code: string, name: string): boolean {
  return new RegExp(String.raw`\b${name}(?:, \w+)* :=|\bvar ${name}\b`).test(code);
}

/** All that is added in front stands on the first line, so that every other keeps its number. */
export function asProgram(code: string, own: readonly string[]): string {
  if (isProgram(code)) return code;
  const body = code.replace(IMPORTS, (text) => text.replace(/.+/g, ""));
  const shown = [...(code.match(IMPORTS) ?? []).join("\n").matchAll(/(?:(?!import)(\b\w+|\.) )?"([^"\n]+)"/g)];
  const paths = new Map([
    ...[...namedIn(body, own), ...STANDARD].map((path) => [packageOf(path), path] as const),
    ...shown.map(([, alias, path]) => [alias ?? packageOf(path), path] as const),
  ]);
  // A block of nothing but imports still shows whether they are there.
  const nameless = shown.filter(([, alias]) => alias === "_" || alias === "." || body.trim() === "")
    .map(([, alias, path]) => [alias === "." && body.trim() ? alias : "_", path]);
  const imports = [...[...paths].filter(([name]) => selects(body, name)), ...nameless]
    .map(([name, path]) => `import ${name} "${path}";`).join(" ");
  if (/^func main\(\)/m.test(body)) return `package main; ${imports} ${body}`;
  if (/^func /m.test(body)) return `package main; ${imports} ${body}\nfunc main() {}`;
  // Go refuses a variable that nothing reads.
  const declared = [...body.matchAll(/^(\w+(?:, \w+)*) :=|^var (\w+(?:, \w+)*)/gm)]
    .flatMap(([, short, long]) => (short ?? long).split(", ")).filter((name) => name !== "_");
  return `package main; ${imports} func main() { ${body}\n${declared.map((name) => `_ = ${name};`).join(" ")} }`;
}
