import { Failure, type Variables } from "./spec.ts";

const VARIABLE = /\$(?:\$|([A-Za-z_]\w*)|\{([A-Za-z_]\w*)(?:(:?)([-?+])((?:[^{}]|\{[^{}]*\})*))?\})/g;

/** Fills in `$NAME` and `${NAME:-default}`, as Compose files and Dockerfiles do. */
export function interpolate(text: string, variables: Variables): string {
  return text.replace(VARIABLE, (whole, bare, braced, colon, operator, word) => {
    if (whole === "$$") return "$";
    const value = Object.hasOwn(variables, bare ?? braced) ? variables[bare ?? braced] : undefined;
    const isSet = value !== undefined && !(colon && value === "");
    if (operator === "?" && !isSet) throw new Failure(`required variable ${braced} is missing a value: ${word}`);
    if (operator === "+") return isSet ? interpolate(word, variables) : "";
    return operator === "-" && !isSet ? interpolate(word, variables) : value ?? "";
  });
}
