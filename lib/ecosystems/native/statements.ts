/** Makes a program of the statements that a page shows, with the headers that they call for. */
import { posix } from "node:path";
import { bracesLeftOpen, captures, withoutText } from "../language.ts";

const INCLUDE = /^[ \t]*#[ \t]*include\b.*/gm;
const DEFINES_FUNCTION =
  /^(?!(?:if|for|while|switch|else|try|catch)\b)\w[\w:<>,*& ]{0,100}[ *&]\w{1,80}\([^;{}]{0,400}\)\s{0,9}\{/m;
const C_HEADERS = ["assert.h", "stdbool.h", "stdint.h", "stdio.h", "stdlib.h", "string.h"];
/** Each takes a compiler a good part of a second, so it is included only for a name of its own. */
const CPP_HEADERS: Readonly<Record<string, RegExp>> = {
  iostream: /\bc(?:out|err|in)\b/,
  sstream: /stringstream\b/,
  fstream: /fstream\b/,
  memory: /_ptr\b|\bmake_(?:shared|unique)\b/,
  ...Object.fromEntries(
    "string vector map set list array tuple optional chrono thread unordered_map".split(" ")
      .map((name) => [name, new RegExp(`std::${name}\\b`)]),
  ),
};

export function hasMain(code: string): boolean {
  return /^(?:int|auto)\s+main ?\(/m.test(code);
}

/** It calls something, which a listing of prototypes does not. */
export function canBeWrapped(code: string): boolean {
  return !/^(?:template|namespace)\b/m.test(code) &&
    /^[ \t]*(?:[\w:.>-]{1,200}\(.*\);|[^(\n]{0,200}(?:=|<<).{0,200}[\w>]\(|[\w:<>]+ \w+(?:;|\(["\d]))/m.test(
      withoutText(code).replace(INCLUDE, ""),
    );
}

/** A library's main header is named after its namespace, or after the prefix of its functions. */
export function headersNamedIn(code: string, own: readonly string[]): string[] {
  const prefixes = new Set(captures(withoutText(code), /(?<![\w:.>])([A-Za-z]\w{2,}?)(?:::|_\w+ ?\()/g));
  return [...prefixes].flatMap((prefix) =>
    own.filter((path) => posix.parse(path).name === prefix && [".", prefix].includes(posix.dirname(path)))
      .sort((one, other) => other.length - one.length).slice(0, 1)
  );
}

export function asProgram(code: string, own: readonly string[], isCpp: boolean): string {
  if (hasMain(code)) return `${code}\n${"}".repeat(bracesLeftOpen(code))}`;
  const standard = Object.keys(isCpp ? CPP_HEADERS : {}).filter((name) => CPP_HEADERS[name].test(code));
  const includes = [...C_HEADERS, ...standard].map((name) => `#include <${name}>`);
  const head = [
    ...includes,
    ...code.match(INCLUDE) ?? [],
    ...headersNamedIn(code, own).map((name) => `#include "${name}"`),
  ];
  const body = `#line 1\n${code.replace(INCLUDE, "")}`;
  return [...head, DEFINES_FUNCTION.test(code) ? `${body}\nint main() {}` : `int main() {\n${body}\n}`].join("\n");
}
