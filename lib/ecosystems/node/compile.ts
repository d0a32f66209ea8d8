/** Turns a JavaScript or TypeScript snippet into the body of an async function, with every line where it was. */
import { type AnyNode, type Comment, type ImportDeclaration, parse, parseExpressionAt, type Pattern } from "acorn";
import type { Binding, Raised } from "../../judge/snippets/report.ts";

export type Compiled = { readonly compiled: string; readonly inert: boolean } | { readonly error: Raised };

const RESULT = /^\s*(?:=>|→|⇒)\s*(.+?);?\s*$/;
const ONE_IMPORT = /^(?:import .* from |(?:const|let|var) .* = require\()["'][^"']+["']\)?;?\s*(?:\/\/.*)?$/;
const OPTIONS = {
  ecmaVersion: "latest",
  sourceType: "module",
  locations: true,
  allowReturnOutsideFunction: true,
} as const;

export async function compileSnippet(code: string, isTypeScript: boolean): Promise<Compiled> {
  try {
    // A comment that names the file may stand above its `#!` line.
    const text = code.replace(/^#!/m, "//");
    return compile(isTypeScript ? await withoutTypes(text) : text);
  } catch (thrown) {
    const { message, loc } = thrown as SyntaxError & { loc?: { line: number } };
    const error = { kind: "syntax", type: "SyntaxError", message: message.replace(/ \(\d+:\d+\)$/, "") } as const;
    // Pages often show `import` and `require` of one name together, for the reader to choose.
    const lines = code.split("\n");
    if (loc && /already been declared/.test(message) && ONE_IMPORT.test(lines[loc.line - 1] ?? "")) {
      return await compileSnippet(lines.with(loc.line - 1, "").join("\n"), isTypeScript);
    }
    // Types are often written in a block that is labelled JavaScript.
    const typed = isTypeScript ? undefined : await compileSnippet(code, true);
    return typed && "compiled" in typed ? typed : { error: { ...error, line: loc?.line } };
  }
}

async function withoutTypes(code: string): Promise<string> {
  const { transform } = await import("sucrase");
  return transform(code, { transforms: ["typescript"], disableESTransforms: true }).code;
}

function compile(code: string): Compiled {
  const comments: Comment[] = [];
  const { body } = parse(code, { ...OPTIONS, onComment: comments });
  const results = new Map(
    comments.filter(({ value }) => RESULT.test(value)).map((note) => [note.loc!.start.line, note]),
  );
  const text = (node: AnyNode) => code.slice(node.start, node.end);
  let compiled = "";
  let at = 0;
  body.forEach((statement, index) => {
    const { line } = statement.loc!.end;
    const nextLine = body[index + 1]?.loc?.start.line ?? Infinity;
    const result = (nextLine > line && results.get(line)) || (nextLine > line + 1 && results.get(line + 1)) ||
      undefined;
    const inner = statement.type.startsWith("Export")
      ? (statement as { declaration?: AnyNode }).declaration
      : statement;
    const names = inner ? declaredBy(inner) : [];
    const plain = !inner
      ? ""
      : inner.type === "ImportDeclaration"
      ? importing(inner)
      : statement.type === "ExportDefaultDeclaration" && names.length === 0
      ? `void (${text(inner)})`
      : text(inner);
    const checked = inner === statement && result && comparing(statement, result, code) || plain;
    const lost = text(statement).split("\n").length - checked.split("\n").length;
    const declaration = inner?.type !== "VariableDeclaration" ||
      /^[^=]*= ?(?:require\([^()]*\)[\w.;]*$|(?:async )?(?:function\b|\([^()]*\) ?=>))/.test(plain);
    const keep = names.length > 0 ? keeping({ names, source: text(statement), declaration }) : "";
    compiled += `${code.slice(at, statement.start)}${checked};${keep}`;
    compiled += "\n".repeat(Math.max(0, lost));
    at = statement.end;
  });
  return {
    compiled: compiled.replace(/\bimport\.meta\b/g, "__kibble.meta"),
    inert: !body.some(isActive),
  };
}

/** Accessors, so that a later snippet shares the variable itself, and may still declare its own. */
function keeping(binding: Binding): string {
  const accessors = binding.names.map((name) =>
    `get ${name}() { return ${name} }, set ${name}(__value) { ${name} = __value }`
  );

  return `__kibble.keep(${JSON.stringify(binding)}, { ${accessors.join(", ")} });`;
}

function importing({ specifiers, source, loc }: ImportDeclaration): string {
  const named = specifiers.flatMap((one) =>
    one.type === "ImportNamespaceSpecifier" ? [] : {
      local: one.local.name,
      name: one.type === "ImportDefaultSpecifier"
        ? "default"
        : one.imported.type === "Identifier"
        ? one.imported.name
        : String(one.imported.value),
    }
  );
  const wanted = JSON.stringify(named.map(({ name }) => name));
  const loaded = `await __kibble.load((name) => import(name), ${source.raw}, ${wanted}, ${loc!.start.line})`;
  const space = specifiers.find(({ type }) => type === "ImportNamespaceSpecifier")?.local.name;
  const pattern = `{ ${named.map(({ name, local }) => `${JSON.stringify(name)}: ${local}`).join(", ")} }`;
  return space ? `const ${space} = ${loaded}, ${pattern} = ${space}` : `const ${pattern} = ${loaded}`;
}

/** The statement, with its value held against the literal in its `// =>` comment. Any other comment is only a remark. */
function comparing(statement: AnyNode, comment: Comment, code: string): string | undefined {
  const shown = comment.value.match(RESULT)![1];
  const value = valueOf(statement);
  const isOwnLine = /^\s*$/.test(code.slice(statement.end, comment.start));
  if (!value || !isOwnLine || !isLiteralText(shown)) return undefined;
  const facts = `${JSON.stringify(shown)}, ${shown}, ${statement.loc!.start.line}, ${comment.loc!.start.line}`;
  return `${code.slice(statement.start, value.start)}__kibble.compare((${
    code.slice(value.start, value.end)
  }), ${facts})${code.slice(value.end, statement.end)}`;
}

function valueOf(statement: AnyNode): AnyNode | null | undefined {
  if (statement.type === "VariableDeclaration") {
    const [only, ...others] = statement.declarations;
    return others.length === 0 && only.id.type === "Identifier" ? only.init : undefined;
  }
  if (statement.type !== "ExpressionStatement") return undefined;
  const call = statement.expression;
  const logs = call.type === "CallExpression" && call.callee.type === "MemberExpression" &&
    call.callee.object.type === "Identifier" && call.callee.object.name === "console";
  if (!logs) return call;
  return call.arguments.length === 1 && call.arguments[0].type !== "SpreadElement" ? call.arguments[0] : undefined;
}

function isLiteralText(text: string): boolean {
  try {
    const node = parseExpressionAt(text, 0, OPTIONS);
    return node.end === text.length && isLiteral(node);
  } catch {
    return false;
  }
}

function isLiteral(node: AnyNode | null): boolean {
  switch (node?.type) {
    case "Literal":
      return !node.regex;
    case "UnaryExpression":
      return node.operator === "-" && isLiteral(node.argument);
    case "ArrayExpression":
      return node.elements.every(isLiteral);
    case "ObjectExpression":
      return node.properties.every((one) => one.type === "Property" && !one.computed && isLiteral(one.value));
    default:
      return false;
  }
}

function declaredBy(node: AnyNode): string[] {
  if (node.type === "ImportDeclaration") return node.specifiers.map(({ local }) => local.name);
  if (node.type === "VariableDeclaration") return node.declarations.flatMap(({ id }) => boundBy(id));
  return (node.type === "FunctionDeclaration" || node.type === "ClassDeclaration") && node.id ? [node.id.name] : [];
}

function boundBy(pattern: Pattern | null): string[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern.name];
    case "ObjectPattern":
      return pattern.properties.flatMap((one) => boundBy(one.type === "Property" ? one.value : one));
    case "ArrayPattern":
      return pattern.elements.flatMap(boundBy);
    case "RestElement":
      return boundBy(pattern.argument);
    case "AssignmentPattern":
      return boundBy(pattern.left);
    default:
      return [];
  }
}

/** Whether running it calls or imports anything. */
function isActive(node: unknown): boolean {
  if (typeof node !== "object" || node === null) return false;
  const { type = "" } = node as { type?: string };
  if (/^(?:Call|New|Import|TaggedTemplate)/.test(type)) return true;
  return !type.includes("Function") && Object.values(node).some(isActive);
}
