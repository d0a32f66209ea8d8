import { parser } from "@lezer/python";
import type { NameUse } from "../language.ts";

type Node = ReturnType<typeof parser.parse>["topNode"];

const BUILT_IN = new RegExp(
  `^(?:__\\w+|${
    `abs all any ascii bin bool breakpoint bytearray bytes callable chr classmethod compile complex delattr dict dir divmod
    enumerate eval exec exit filter float format frozenset getattr globals hasattr hash help hex id input int isinstance
    issubclass iter len list locals map max memoryview min next object oct open ord pow print property range repr reversed
    round set setattr slice sorted staticmethod str sum super tuple type vars zip NotImplemented KeyboardInterrupt SystemExit Stop(?:Async)?Iteration
    (?:Base)?Exception(?:Group)? (?:User|Deprecation|Future|Runtime|Resource)?Warning
    (?:Arithmetic|Assertion|Attribute|BrokenPipe|Connection\\w*|EOF|File(?:Exists|NotFound)|IO|Import|Index|Key|Lookup|Memory)Error
    (?:ModuleNotFound|Name|NotImplemented|OS|Overflow|Permission|Recursion|Runtime|Syntax|Timeout|Type|Unicode\\w*|Value)Error
    ZeroDivisionError`
      .split(/\s+/).join("|")
  })$`,
);
const GROUP = /^(?:Tuple|Array|Parenthesized)Expression$/;

/** Scopes are not told apart: a name that is bound anywhere in the code counts as bound. */
export function namesIn(code: string): NameUse[] | undefined {
  const uses: NameUse[] = [];
  let [isBroken, row, at] = [false, 0, 0];
  parser.parse(code).iterate({
    enter({ node }) {
      isBroken ||= node.type.isError;
      const role = node.name === "VariableName" && roleOf(node);
      const name = role && code.slice(node.from, node.to);
      if (!name || BUILT_IN.test(name)) return;
      for (; at < node.from; at++) if (code[at] === "\n") row++;
      uses.push({ name, row, role });
    },
  });
  return isBroken ? undefined : uses;
}

/** Undefined for a word that is no variable, such as an argument's keyword. */
function roleOf(name: Node): NameUse["role"] | undefined {
  let node = name;
  while (GROUP.test(node.parent!.name)) node = node.parent!;
  const parent = node.parent!;
  const [before, after] = [node.prevSibling?.name, node.nextSibling?.name];
  const follows = (keyword: string) => parent.getChildren(keyword).some(({ from }) => from < node.from);
  const precedes = (keyword: string) => parent.getChildren(keyword).some(({ from }) => from > node.from);
  if (parent.name === "ImportStatement") {
    return follows("import") && before !== "." && after !== "as" ? "import" : undefined;
  }
  if (parent.name === "ParamList" && before !== "AssignOp") return "parameter";
  if (parent.name === "ArgList" && after === "AssignOp" || parent.name === "KeywordPattern" || before === ".") return;
  if (before === "def" || before === "class") return "definition";
  const isTarget = before === "as" || /^(?:CapturePattern|ScopeStatement)$/.test(parent.name) ||
    /^(?:AssignStatement|NamedExpression)$/.test(parent.name) && (precedes("AssignOp") || after === "TypeDef") ||
    isLoopVariable(node);
  return isTarget ? "variable" : after === "." ? "owner" : after === "ArgList" ? "callee" : "read";
}

function isLoopVariable(node: Node): boolean {
  let before = node.prevSibling;
  while (before && !/^(?:for|in)$/.test(before.name)) before = before.prevSibling;
  return before?.name === "for";
}
