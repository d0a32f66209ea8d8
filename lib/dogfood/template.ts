import { Problem } from "../problem.ts";
import { nearest } from "../repo/nearest.ts";

const VARIABLE = /(\\?)\{\{ *([\w-]+) *\}\}/g;

export function variablesIn(text: string): string[] {
  return [...text.matchAll(VARIABLE)].filter(([, escape]) => !escape).map(([, , name]) => name);
}

/** Values are never read as templates. A backslash before the braces keeps them. */
export function fill(text: string, values: Readonly<Record<string, string>>): string {
  return text.replace(VARIABLE, (whole, escape, name) => {
    if (escape) return whole.slice(1);
    if (Object.hasOwn(values, name)) return values[name];
    const near = nearest(name, Object.keys(values));
    const remedy = near ? `did you mean {{${near}}}?` : `use one of ${Object.keys(values).join(", ")}`;
    throw new Problem("bad-config", `unknown variable {{${name}}}; ${remedy}`);
  });
}
