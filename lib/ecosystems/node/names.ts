import { type AnyNode, parse } from "acorn";
import { transform } from "sucrase";
import type { NameUse } from "../language.ts";
import globals from "globals";

const ROLE_BY_KEY: Readonly<Record<string, NameUse["role"]>> = {
  params: "parameter",
  param: "parameter",
  id: "variable",
  local: "import",
  object: "owner",
  callee: "callee",
};
const GLOBALS = new Set(Object.keys({ ...globals.builtin, ...globals.browser, ...globals.node, ...globals.jest }));

/** Scopes are not told apart: a name that is bound anywhere in the code counts as bound. */
export function namesIn(code: string): NameUse[] | undefined {
  const uses: NameUse[] = [];
  function visit(node: AnyNode, role: NameUse["role"]): void {
    if (node.type === "Identifier") {
      if (!GLOBALS.has(node.name)) uses.push({ name: node.name, row: node.loc!.start.line - 1, role });
      return;
    }
    const isPattern = /Pattern$|^(?:Property|RestElement)$/.test(node.type);
    for (const [key, children] of Object.entries(node)) {
      if (/^(?:property|key|label|imported|exported|meta)$/.test(key) && !("computed" in node && node.computed)) {
        continue;
      }
      const inner = node.type === "ExportSpecifier"
        ? "read"
        : key === "left" && /^(?:AssignmentExpression|For)/.test(node.type)
        ? "variable"
        : key === "id" && node.type !== "VariableDeclarator"
        ? "definition"
        : ROLE_BY_KEY[key] ?? (isPattern && key !== "right" ? role : "read");
      for (const child of [children].flat()) if (child?.type) visit(child, inner);
    }
  }
  try {
    const options = { disableESTransforms: true, keepUnusedImports: true };
    const plain = transform(code, { ...options, transforms: ["typescript"] }).code;
    visit(
      parse(plain, { ecmaVersion: "latest", sourceType: "module", locations: true, allowReturnOutsideFunction: true }),
      "read",
    );
  } catch {
    return undefined;
  }
  return uses;
}
