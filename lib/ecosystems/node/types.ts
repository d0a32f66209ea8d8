/** Provides TypeScript's checker, which guest/types.cjs uses, to the pages that it could tell something about. */
import { codeWordsOf } from "../../docs/code_words.ts";
import { quote } from "../../shell/quote.ts";
import { type Library, warning } from "../driver.ts";
import { captures, withoutText } from "../language.ts";

/** The last release whose checker can be called from JavaScript. */
const TYPESCRIPT = "typescript@6.0.3";
const STANDARD = [Object, Array, String, Number, Promise, Map, Set, RegExp, Date, Math, JSON, console];
const STANDARD_NAMES = new Set(
  STANDARD.flatMap((one) => [one, "prototype" in one ? one.prototype : {}].flatMap(Object.getOwnPropertyNames)),
);

/** JavaScript is only checked for members and options that the project never spells, so most pages need no checker. */
function hasUnspeltName({ snippets, repository }: Library): boolean {
  const names = snippets.flatMap((code) => captures(withoutText(code), /(?:[\w)]\.|[{,]\s*(?=\w+:))([a-z]\w{3,})/g))
    .filter((name) => !STANDARD_NAMES.has(name));
  const words = names.length > 0 ? codeWordsOf(repository)?.words : undefined;
  return words !== undefined && names.some((name) => !words.has(name));
}

/** `own` is a shell word for the folder of the installed package. */
export function provideChecker(library: Library, own: string): string {
  if (!library.languages.includes("typescript") && !hasUnspeltName(library)) return "";
  const folder = quote(`${library.scratch}/typescript`);
  return `if [ -n "$(find ${own}/ -name node_modules -prune -o -name '*.d.*ts' -print -quit)" ]; then
    if npm install --prefix ${folder} --no-audit --no-fund --no-package-lock --cache ${folder}/cache ${TYPESCRIPT}; then
      export KIBBLE_TYPESCRIPT=${folder}/node_modules/typescript KIBBLE_PACKAGE=${own}; rm -r ${folder}/cache
    else ${warning("TypeScript could not be installed, so snippets were not checked against the project's types")}; fi
  fi`;
}
