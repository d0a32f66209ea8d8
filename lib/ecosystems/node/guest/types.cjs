// Holds a snippet against the types that the project ships, with TypeScript's own checker. It reaches code that never ran.
const fs = require("fs"), path = require("path");
const ts = require(process.env.KIBBLE_TYPESCRIPT);

const OPTIONS = {
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  moduleDetection: ts.ModuleDetectionKind.Force,
  customConditions: ["node"],
  lib: ["lib.esnext.d.ts"],
  types: [],
};
const TOO_MANY_ARGUMENTS = 2554;
const SHOWN_AS_WRONG = /(?:\/\/|\/\*).*(?:error|wrong|invalid|throws|not allowed|❌|✗)/i;

const host = ts.createCompilerHost(OPTIONS, true), { getSourceFile } = host, parsed = new Map();
/** The statement that imports each name, from the page's earlier snippets. */
const imported = new Map();
let page = "", usesOthers = false, source;

const home = fs.realpathSync(process.env.KIBBLE_PACKAGE);
const isOwn = (node) => {
  const inner = path.relative(home, node.getSourceFile().fileName);
  return !/^\.\.|node_modules/.test(inner) && node.getSourceFile() !== source;
};
const files = ts.sys.readDirectory(home, [".js", ".cjs", ".mjs", ".ts", ".mts", ".cts", ".json"], ["**/node_modules"]);
const words = new Set(files.flatMap((file) => fs.readFileSync(file, "utf8").match(/[\w$]+/g) ?? []));

function* nodesOf(node) {
  yield node;
  for (const child of node.getChildren()) yield* nodesOf(child);
}

/** All of the type's members are the project's, and known. */
function isClosed(type, checker) {
  if (type.isUnionOrIntersection()) {
    const parts = type.types.filter(({ flags }) => flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection));
    return parts.length > 0 && parts.every((part) => isClosed(part, checker));
  }
  const declarations = type.symbol?.declarations ?? [];
  const bases = (node) => (node.heritageClauses ?? []).flatMap(({ types }) => types).map(checker.getTypeAtLocation);
  return declarations.length > 0 && !type.isTypeParameter() && checker.getIndexInfosOfType(type).length === 0 &&
    declarations.every((node) =>
      isOwn(node) && !ts.isMappedTypeNode(node) && bases(node).every((base) => isClosed(base, checker))
    );
}

/** A plug-in, or the page itself, may add a member that the types know nothing of. */
function isUnknown(name) {
  return !words.has(name) && !(name in Function.prototype) && !usesOthers &&
    !new RegExp(`["'\`]${name}["'\`]|\\.${name} ?=[^=]|declare module`).test(page);
}

function memberFault(node, checker) {
  const isKey = ts.isObjectLiteralExpression(node.parent) && ts.isPropertyAssignment(node);
  if (!isKey && !ts.isPropertyAccessExpression(node) || !ts.isIdentifier(node.name)) return;
  const name = node.name.text;
  if (!/^\w+$/.test(name) || !isUnknown(name)) return;
  const type = isKey ? checker.getContextualType(node.parent) : checker.getTypeAtLocation(node.expression);
  if (!type || !isClosed(type, checker)) return;
  const parts = type.isUnion() ? type.types : [type];
  const offered = parts.flatMap((part) => checker.getPropertiesOfType(part)).map(({ name }) => name);
  if (offered.length === 0 || offered.includes(name)) return;
  const owner = checker.typeToString(checker.getNonNullableType(type)).replace(/^\{.*/, "its type").slice(0, 60);
  return { kind: "member", at: node.name, subject: name, message: `${owner} has no ${name}`, offered };
}

/** A run cannot tell, since an import that is only used as a type is taken out. */
function importFault(node, checker) {
  if (!ts.isImportSpecifier(node)) return;
  const module = checker.getSymbolAtLocation(node.parent.parent.parent.moduleSpecifier);
  const name = (node.propertyName ?? node.name).text;
  if (!module?.declarations?.every(isOwn) || name === "default") return;
  const borrows = checker.program.getSourceFiles().some((file) =>
    isOwn(file) && /^export (?:type )?\* from ["'](?!\.)/m.test(file.text)
  );
  if (borrows || !checker.isUnknownSymbol(checker.getAliasedSymbol(checker.getSymbolAtLocation(node.name)))) return;
  const offered = checker.getExportsOfModule(module).map(({ name }) => name);
  if (offered.includes(name)) return;
  return { kind: "export", at: node, subject: name, message: `the project's types export no ${name}`, offered };
}

/** A page leaves out arguments more often than it adds them, so only those too many count. */
function argumentFault(node, checker) {
  if (!ts.isCallExpression(node) && !ts.isNewExpression(node) || !node.arguments?.length) return;
  const declaration = checker.getResolvedSignature(node)?.declaration;
  const error = declaration && isOwn(declaration) && checker.program.getSemanticDiagnostics(source)
    .find(({ code, start }) => code === TOO_MANY_ARGUMENTS && node.arguments.some((one) => one.getStart() === start));
  // The same code, at the same place, is given to an argument that is itself a call with too few.
  const [most, given] = error?.messageText.match(/\d+/g).slice(-2).map(Number) ?? [];
  if (!(given > most)) return;
  const message = `${node.expression.getText().split(".").at(-1).slice(0, 60)}(): ${error.messageText}`;
  return { kind: "signature", at: node, message: message.replace(/\.$/, "") };
}

/** A comment may stand beside the line, below it, or at the head of its paragraph. */
function isShownAsWrong(lines, line) {
  const head = lines.slice(0, line - 1).findLast((text) => /^\s*(?:\/[/*]|$)/.test(text));
  return SHOWN_AS_WRONG.test([head, ...lines.slice(Math.max(0, line - 2), line + 1)].join("\n"));
}

/** The first fault, as lib/judge/snippets/report.ts describes it. */
module.exports = function check({ code, isTypeScript, ownModules }) {
  page += code + "\n";
  const file = path.resolve("snippet.ts");
  // Every snippet is checked as TypeScript, where `require` brings no types, so it is written as an import.
  const text = code.replace(
    /\b(?:const|let|var) (\w+|\{[\w\s,]*\}) = require\((["'][^"']+["'])\)(?![.(])/g,
    "import $1 from $2",
  );
  const imports = ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true).statements.filter(
    ts.isImportDeclaration,
  );
  const namesIn = ({ importClause }) => importClause?.getText().replace(/\w+ as /g, "").match(/[\w$]+/g) ?? [];
  const isFromProject = ({ moduleSpecifier: { text } }) => ownModules.some((own) => `${text}/`.startsWith(`${own}/`));
  usesOthers ||= imports.some((one) => !isFromProject(one) && !require("module").isBuiltin(one.moduleSpecifier.text));
  for (const name of imports.flatMap(namesIn)) imported.delete(name);
  const earlier = [...imported].filter(([name]) =>
    !new RegExp(`\\b(?:const|let|var|function|class) ${name}\\b`).test(text)
  );
  source = ts.createSourceFile(
    file,
    [text, ...new Set(earlier.map(([, line]) => line))].join("\n"),
    ts.ScriptTarget.Latest,
    true,
  );
  for (const one of imports.filter(isFromProject)) namesIn(one).forEach((name) => imported.set(name, one.getText()));

  host.getSourceFile = (name, ...rest) => {
    if (name !== file && !parsed.has(name)) parsed.set(name, getSourceFile(name, ...rest));
    return name === file ? source : parsed.get(name);
  };
  const program = ts.createProgram([file], OPTIONS, host);
  const checker = { ...program.getTypeChecker(), program };
  const checks = isTypeScript ? [importFault, memberFault, argumentFault] : [memberFault];
  const lines = code.split("\n");
  for (const node of nodesOf(source)) {
    const { at, offered = [], ...fault } = node.parent && checks.map((check) => check(node, checker)).find(Boolean) ||
      {};
    const line = at && source.getLineAndCharacterOfPosition(at.getStart()).line + 1;
    if (line <= lines.length && !isShownAsWrong(lines, line)) {
      return { ...fault, type: "", line, offered: offered.slice(0, 300) };
    }
  }
};
