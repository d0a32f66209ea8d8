import { posix } from "node:path";
import { Problem } from "../problem.ts";
import { folderOf } from "../repo/paths.ts";
import type { Repository } from "../repo/repository.ts";

const ENDINGS = ["", ".md", ".rst", ".mdx", ".adoc", "/index.md", "/index.rst", "/README.md"];
const TOCTREE =
  /^ *\.\. toctree::.*\n((?:[ \t]+.*\n|\r?\n)*)|^ *(?:```|:::)\{toctree\}.*\n((?:(?! *(?:```|:::)).*\n)*)/gm;

/** Files that only list pages: how each writes an entry, and the folders, from its own, that entries start in. */
const MENUS: readonly { file: RegExp; entry: RegExp; from: (text: string) => string[] }[] = [
  {
    file: /^mkdocs\.ya?ml$/,
    entry: /^ *- (?:.*: +)?["']?([\w./ -]+\.md)\b/gm,
    from: (text) => [/^docs_dir: *["']?([^\s"']+)/m.exec(text)?.[1] ?? "docs"],
  },
  { file: /^(?:SUMMARY|_sidebar)\.md$/, entry: /\]\(([^)\s#]+)\)/g, from: () => [""] },
  { file: /^sidebars?\.(?:[cm]?js|ts|json)$/, entry: /["']([\w./-]+)["']/g, from: () => ["docs", "../docs"] },
  { file: /^_toc\.yml$/, entry: /\b(?:file|root): *(\S+)/g, from: () => [""] },
  { file: /^nav\.adoc$/, entry: /xref:([^[\s#]+)/g, from: () => ["pages"] },
];

/** The lists of pages in a site's menus and Sphinx's toctrees, each in its own order. */
export function navigationOf({ files, read }: Pick<Repository, "files" | "read">): string[][] {
  const pagesAt = (entries: readonly string[], folders: readonly string[]) =>
    entries.flatMap((entry) =>
      folders.flatMap((folder) => ENDINGS.map((ending) => posix.join(".", folder, entry + ending)))
        .find((path) => files.has(path)) ?? []
    );
  const sphinxRoots = [...files].filter((path) => posix.basename(path) === "conf.py").map(folderOf);
  return [...files].flatMap((path): string[][] => {
    const menu = MENUS.find(({ file }) => file.test(posix.basename(path)));
    const root = /\.(?:rst|md)$/.test(path)
      ? sphinxRoots.find((root) => !root || path.startsWith(`${root}/`))
      : undefined;
    if (!menu && root === undefined && !path.endsWith("index.rst")) return [];
    const text = `${textOf(path, read)}\n`;
    if (menu) {
      const folders = menu.from(text).map((folder) => posix.join(folderOf(path), folder));
      return [pagesAt([...text.matchAll(menu.entry)].map(([, entry]) => entry), folders)];
    }
    return [...text.matchAll(TOCTREE)].map(([, rst, myst]) => {
      const entries = (rst ?? myst).split("\n").map((line) => line.trim().replace(/^.*<(.+)>$/, "$1"));
      return pagesAt(entries.filter((entry) => /^[\w./]/.test(entry)), [folderOf(path), root ?? ""]);
    });
  }).filter((pages) => pages.length > 0);
}

/** A file's text, or none if it cannot be read. That is reported when the document itself is read. */
export function textOf(path: string, read: (path: string) => string | undefined): string {
  try {
    return read(path) ?? "";
  } catch (error) {
    if (error instanceof Problem) return "";
    throw error;
  }
}
