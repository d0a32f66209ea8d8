/** Small valid inputs that stand in for a reader's own, so that a line which wants one can still be tried. */
import { posix } from "node:path";
import type { Call } from "../shell/command.ts";
import { looksLikeFile, tidyPath } from "../shell/operands.ts";
import { substitute } from "./line.ts";
import type { ShellLine, Snippet } from "./plan.ts";
import { withoutOptionalParts } from "./rules/synopsis.ts";

const TEXT = "alpha 1\nbeta 2\n";
const SCRIPT = "export const answer = 42;\n";
const YAML = "---\nname: alpha\ncount: 1\n";
const CONTENTS: Readonly<Record<string, string>> = {
  ".txt": TEXT,
  ".log": TEXT,
  ".json": '{ "name": "alpha", "count": 1 }\n',
  ".jsonl": '{"name":"alpha","count":1}\n',
  ".ndjson": '{"name":"alpha","count":1}\n',
  ".ipynb": '{ "cells": [], "metadata": {}, "nbformat": 4, "nbformat_minor": 5 }\n',
  ".csv": "name,count\nalpha,1\nbeta,2\n",
  ".tsv": "name\tcount\nalpha\t1\nbeta\t2\n",
  ".yaml": YAML,
  ".yml": YAML,
  ".toml": 'name = "alpha"\ncount = 1\n',
  ".ini": "[main]\nname = alpha\n",
  ".xml": '<?xml version="1.0"?>\n<item name="alpha"/>\n',
  ".html": '<!DOCTYPE html>\n<html lang="en"><head><title>Alpha</title></head><body><p>Beta</p></body></html>\n',
  ".svg": '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>\n',
  ".css": "p {\n  color: red;\n}\n",
  ".md": "# Alpha\n\nSome text.\n",
  ".rst": "Alpha\n=====\n\nSome text.\n",
  ".sql": "SELECT 1;\n",
  ".sh": "#!/bin/sh\necho alpha\n",
  ".py": 'print("alpha")\n',
  ".rb": "puts 'alpha'\n",
  ".js": 'console.log("alpha");\n',
  ".mjs": SCRIPT,
  ".ts": SCRIPT,
  ".go": "package main\n\nfunc main() {}\n",
  ".rs": "fn main() {}\n",
  ".c": "int main(void) { return 0; }\n",
  ".java": "class Alpha {}\n",
};
/** One pixel each, in base64. */
const IMAGES: Readonly<Record<string, string>> = {
  ".png": "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==",
  ".gif": "R0lGODlhAQABAIAAAAAAAP///ywAAAAAAQABAAACAkQBADs=",
};
const FOLDER_NAME = /(?:dir(?:ectory)?|folder|repo(?:sitory)?|project|src|path)s?\d?$/i;
const FILE_NAME = /(?:file(?:name)?|input)s?\d?$/i;
/** What a scaffolder is to make, for which any name will do. */
const NEW_NAME = /(?:app|plugin|site|name)$/i;
const HOLE = /(?<!<)<([A-Za-z][\w./-]{0,40})>/g;

export type StandIn =
  | { readonly kind: "text" | "base64"; readonly path: string; readonly contents: string }
  | { readonly kind: "folder"; readonly path: string }
  | { readonly kind: "repository"; readonly path: string };

function standInFor(path: string): StandIn | undefined {
  const extension = posix.extname(path).toLowerCase();
  if (/[$:?[{\s]/.test(path)) return undefined;
  const named = path.replaceAll("**", "sample").replaceAll("*", "sample");
  if (extension in CONTENTS) return { kind: "text", path: named, contents: CONTENTS[extension] };
  if (extension in IMAGES) return { kind: "base64", path: named, contents: IMAGES[extension] };
  if (extension !== "") return undefined;
  if (FILE_NAME.test(path)) return { kind: "text", path: named, contents: TEXT };
  return FOLDER_NAME.test(path.replace(/\/$/, "")) || path.endsWith("/") ? { kind: "folder", path: named } : undefined;
}

function inputsOf({ args, redirects }: Call): string[] {
  const words = args.filter(({ value }, index) =>
    !/^(?:-o|--out[\w-]*)(?:=|$)/.test(value) && !/^(?:-o|--out[\w-]*)$/.test(args[index - 1]?.value ?? "")
  ).map(({ value }) => value.replace(/^--?[\w-]+=/, ""));
  return [...words, ...redirects.filter(({ direction }) => direction === "in").map(({ target }) => target)]
    .filter((word) => !word.startsWith("-"));
}

/**
 * The line with its placeholders filled and with stand-ins for its inputs, or nothing if none would help.
 * `absent` are the paths that it was seen to lack. For a line that has not run, any may be.
 */
export function withStandIns(line: ShellLine, absent?: readonly string[]): ShellLine | undefined {
  const text = line.skip?.reason === "synopsis" ? withoutOptionalParts(line.command.text) : line.command.text;
  if (text === undefined) return undefined;
  const holes = [...text.matchAll(HOLE)].filter(([, name]) => standInFor(name) || NEW_NAME.test(name));
  const command = substitute(line.command, {
    [line.command.text]: text,
    ...Object.fromEntries(holes.map(([hole, name]) => [hole, name])),
  });
  const isLacking = (word: string) =>
    absent
      ? absent.includes(tidyPath(word))
      : looksLikeFile(word) || /path.to|^[A-Z_]+$/.test(word) || holes.some(([, name]) => name === word);
  const standIns = command.calls.flatMap(inputsOf).filter(isLacking).flatMap((word) => standInFor(word) ?? []);
  const inputs = new Set([...standIns.map(({ path }) => path), ...holes.map(([, name]) => name)]);
  if (inputs.size === 0 || command.syntaxError) return undefined;
  return {
    ...line,
    command,
    run: command.text,
    skip: undefined,
    standIns,
    assumptions: [...line.assumptions ?? [], assumptionAbout([...inputs])],
  };
}

/** The line, once its folder has been made a git repository. */
export function inRepository(line: ShellLine): ShellLine {
  const assumptions = [...line.assumptions ?? [], "a repository of one commit will do for the reader's"];
  return { ...line, standIns: [{ kind: "repository", path: "." }], assumptions };
}

/** The snippet with a stand-in for each of these strings of its code that names a file of a known type. */
export function withFileStandIns(snippet: Snippet, strings: readonly string[]): Snippet | undefined {
  const paths = [...new Set(strings)].filter((text) => /^[\w./-]+\.\w+$/.test(text));
  const standIns = paths.flatMap((path) => standInFor(path) ?? []);
  if (standIns.length === 0) return undefined;
  const assumption = assumptionAbout(standIns.map(({ path }) => path));
  return { ...snippet, standIns, assumptions: [...snippet.assumptions ?? [], assumption] };
}

function assumptionAbout(inputs: readonly string[]): string {
  return `a small stand-in will do for the reader's ${inputs.join(", ")}`;
}
