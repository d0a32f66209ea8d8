import {
  Composer,
  type CST,
  type Document,
  isMap,
  isNode,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  parseDocument,
  Parser,
  Scalar,
  visit,
  YAMLMap,
  YAMLSeq,
} from "yaml";
import { Problem } from "../../problem.ts";

// Others who read or edit YAML take the library from here, so that it is named in one place.
export { isMap, isSeq, parse, parseDocument, stringify } from "yaml";

const DEEPEST = 32;
const MOST_ALIASES = 200;

interface Yaml {
  /** Null for an empty file. A number or boolean that would not read back as written, like `1.10`, stays text. */
  readonly value: unknown;
  /** The line of the key or list item at a path, or of the nearest one above it. */
  lineOf(path: readonly PropertyKey[]): number;
}

/** Reads untrusted YAML in linear time. Throws a Problem placed in `doc`. */
export function readYaml(text: string, doc: string): Yaml {
  const lines = new LineCounter();
  const refuse = (offset: number, message: string): never => {
    throw new Problem("bad-config", message, { doc, line: lines.linePos(offset).line });
  };
  // The library's own check for repeated keys is quadratic.
  const composer = new Composer({ uniqueKeys: false, merge: true, logLevel: "error" });
  const [document, second, third] = composer.compose(shallowTokens(text, lines, refuse), true, text.length);
  // A closing `---` starts a document with nothing in it.
  const isClosing = !third && isScalar(second?.contents) && second.contents.value === null;
  if (second && !isClosing) refuse(second.range[0], "A second YAML document starts here; remove the --- line");
  const [error] = [...document.errors, ...document.warnings];
  if (error) refuse(error.pos[0], `Not valid YAML: ${ADVICE[error.code] ?? error.message}`);
  checkNodes(document, refuse);
  try {
    return {
      value: document.toJS({ maxAliasCount: MOST_ALIASES + 1 }),
      lineOf: (path) => lines.linePos(offsetOf(document.contents, path) ?? 0).line,
    };
  } catch (cause) {
    return refuse(0, `The YAML aliases cannot be expanded (${(cause as Error).message}); write the values out`);
  }
}

type Refuse = (offset: number, message: string) => never;

const ADVICE: Readonly<Record<string, string>> = {
  MULTILINE_IMPLICIT_KEY: "a line has no `key:` and plain space; look for a code fence or a no-break space",
  TAB_AS_INDENT: "this line is indented with a tab; indent with spaces",
  BLOCK_AS_IMPLICIT_KEY: 'a value holds ": ", or a line is indented too far; quote the value or align the line',
  BAD_INDENT: "this line is out of step with those above it, or a bracket there is not closed; align or close it",
  MISSING_CHAR: "a quote, dash or colon is missing here or above, or the line is out of step; add it or align the line",
  BAD_SCALAR_START: "a value starts with a reserved character; put it in quotes",
  BAD_DQ_ESCAPE: "a backslash in double quotes starts an escape; use single quotes",
  TAG_RESOLVE_FAILED: "a value that starts with ! is read as a tag; put it in quotes",
};

/** Stops at the first stray token or level too deep, before anything recursive sees it. */
function* shallowTokens(text: string, lines: LineCounter, refuse: Refuse): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      if (token.type === "error") refuse(token.offset, `Not valid YAML: ${token.message}; check its quotes and indent`);
      yield token;
    }
    if (parser.stack.length > DEEPEST) refuse(parser.offset, `The YAML is nested over ${DEEPEST} deep; flatten it`);
  }
  yield* parser.end();
}

function checkNodes(document: Document, refuse: Refuse): void {
  let aliases = 0;
  const anchors = new Set<string | undefined>();
  visit(document, (_, node) => {
    if (!isNode(node)) return;
    const offset = node.range?.[0] ?? 0;
    if (isScalar(node)) {
      const isTyped = typeof node.value === "number" || typeof node.value === "boolean";
      if (isTyped && String(node.value) !== node.source) node.value = node.source;
    } else if (isMap(node)) {
      checkKeys(node.items.map((pair) => pair.key), refuse);
    } else if (!isSeq(node)) {
      if (++aliases > MOST_ALIASES) refuse(offset, `There are over ${MOST_ALIASES} YAML aliases; write the values out`);
      if (!anchors.has(node.source)) refuse(offset, "A value that starts with * is read as an alias; put it in quotes");
    }
    anchors.add(node.anchor);
  });
}

function checkKeys(keys: readonly unknown[], refuse: Refuse): void {
  const seen = new Set<string | undefined>();
  for (const key of keys.filter((key) => isNode(key))) {
    const offset = key.range?.[0] ?? 0;
    if (!isScalar(key)) return refuse(offset, "A key that starts with a bracket or * is not read as text; quote it");
    if (seen.has(key.source)) refuse(offset, `The key ${JSON.stringify(key.source)} is given twice; keep one`);
    seen.add(key.source);
  }
}

function offsetOf(node: unknown, [step, ...rest]: readonly PropertyKey[]): number | undefined {
  if (step === undefined) return undefined;
  if (isSeq(node)) {
    const item = node.items[Number(step)];
    return isNode(item) ? offsetOf(item, rest) ?? item.range?.[0] : undefined;
  }
  const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && String(key.value) === step) : undefined;
  return isNode(pair?.key) ? offsetOf(pair.value, rest) ?? pair.key.range?.[0] : undefined;
}

/** An item for a list, under its comment lines. */
export interface Entry {
  readonly comments: readonly string[];
  readonly fields: Readonly<Record<string, string | number | boolean>>;
}

/**
 * Adds entries to the list at a path, which is made if need be. Comments, quotes, indent and line ends are kept.
 * Undefined if the text is not one plain document.
 */
export function appendToList(text: string, path: readonly string[], entries: readonly Entry[]): string | undefined {
  const plain = text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  // In this schema every scalar is text, so that `1.10` and `010` are written back as they were.
  const document: Document = parseDocument(plain, { schema: "failsafe", uniqueKeys: false });
  if (document.errors.length > 0) return undefined;
  let parent = document.contents = blockIn(document.contents, YAMLMap);
  for (const key of path.slice(0, -1)) {
    const child = blockIn(parent.get(key, true), YAMLMap);
    parent.set(key, child);
    parent = child;
  }
  const list = blockIn(parent.get(path.at(-1), true), YAMLSeq);
  parent.set(path.at(-1), list);
  list.items.push(...entries.map(itemOf));
  const edited = document.toString({
    lineWidth: 0,
    indent: plain.match(/^ {2,8}(?=[^\s#])/m)?.[0].length ?? 2,
    indentSeq: !/^( *)\w+:\n\1- /m.test(plain),
    flowCollectionPadding: false,
  });
  return (text.startsWith("\uFEFF") ? "\uFEFF" : "") + edited.replaceAll("\n", text.includes("\r\n") ? "\r\n" : "\n");
}

/** The node in block style, or a new one with the comments of the empty value that stood there. */
function blockIn<Block extends YAMLMap | YAMLSeq>(node: unknown, Kind: new () => Block): Block {
  const block = node instanceof Kind ? node : new Kind();
  if (isNode(node) && (node !== block || block.flow)) {
    block.commentBefore = [node.commentBefore, node.comment].filter(Boolean).join("\n") || undefined;
    block.comment = undefined;
  }
  block.flow = false;
  return block;
}

function itemOf({ comments, fields }: Entry): YAMLMap {
  const item = new YAMLMap();
  item.commentBefore = comments.map((comment) => ` ${comment}`).join("\n");
  for (const [key, value] of Object.entries(fields)) {
    const scalar = new Scalar(String(value));
    if (typeof value === "string") scalar.type = value.includes('"') ? Scalar.QUOTE_SINGLE : Scalar.QUOTE_DOUBLE;
    item.set(key, scalar);
  }
  return item;
}
