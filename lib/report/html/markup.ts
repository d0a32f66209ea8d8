import { markupText } from "../text.ts";

/** Markup that is safe to embed. A plain string is always escaped. */
export interface Markup {
  readonly source: string;
}

export type Content = Markup | string | number | false | undefined | readonly Content[];

export function markup(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return { source: parts.reduce((source, part, index) => source + render(values[index - 1]) + part) };
}

function render(content: Content): string {
  if (content === undefined || content === false) return "";
  if (typeof content !== "object") return markupText(`${content}`);
  return "source" in content ? content.source : content.map(render).join("");
}
