import { Problem } from "../problem.ts";

const MIB = 1024 * 1024;

export const DOCUMENT_BYTES = 5 * MIB;
export const CONFIG_BYTES = MIB;
export const TREE_BYTES = 2048 * MIB;

export function documentTooLarge(doc: string): Problem {
  const remedy = "split it, or list it under examples.skipDocs in .kibble.yml";
  return new Problem("too-large", `${doc} is past the 5 MiB limit of a document; ${remedy}`, { doc });
}

export function configTooLarge(doc: string): Problem {
  const remedy = "keep large fixtures as files in the repository";
  return new Problem("too-large", `${doc} is past the 1 MiB limit of a config file; ${remedy}`, { doc });
}

export function treeTooLarge(name: string, heaviest: string): Problem {
  const remedy = `ignore what the docs do not need in .gitignore (and untrack it), starting with ${heaviest}`;
  return new Problem("too-large", `The files of ${name} are past the 2 GiB limit of a tree; ${remedy}`);
}
