import { Problem } from "../problem.ts";
import { DocumentBuilder } from "./builder.ts";
import { hasAsideTitle, isAboutProject, isReadable } from "./conventions.ts";
import type { Document } from "./document.ts";
import { Includes } from "./includes.ts";
import { markupOf } from "./markup.ts";
import { sourceOf } from "./source.ts";

/** Reads a document in the markup that its name tells. Every file, included ones too, comes from `read`. */
export async function readDocument(path: string, read: (path: string) => string | undefined): Promise<Document> {
  const text = read(path);
  if (text === undefined) {
    const remedy = "if it is a link, point it at a file inside the repository";
    throw new Problem("unreadable", `Cannot read ${path}; ${remedy}`, { doc: path });
  }
  const source = sourceOf(path, text);
  const out = new DocumentBuilder(path);
  const reader = await markupOf(source).load();
  const includes = new Includes(
    path,
    read,
    out,
    (name, text) => isReadable(name) && isAboutProject(name) && hasAsideTitle(text),
  );
  out.nested(source, () => reader(source, { out, includes, defaults: { language: "" } }));
  return out.finish();
}
