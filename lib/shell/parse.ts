import { forEachChild, parse } from "unbash";
import type { Command as SimpleCommand, Redirection, SyntaxNode } from "unbash";
import type { Call, Command, Redirect, Word } from "./command.ts";
import { unwrap } from "./wrappers.ts";

type Position = Pick<Call, "piped" | "pipedTo" | "tested" | "chained" | "substituted">;

const TOP: Position = { piped: false, tested: false, substituted: false };
const DEEPEST = 200;
const DECLARERS = new Set(["export", "declare", "local", "readonly", "typeset", "read"]);

/** Reads one command that starts on `line`. Text that is not valid bash still gives what can be made of it. */
export function parseCommand(text: string, line: number): Command {
  const script = parse(text);
  const lineAt = lineFinder(text, line);
  const calls: Call[] = [];
  const reads = new Set<string>();
  const defines = new Set<string>();
  const forOneCall = new Set<string>();
  let syntaxError: string | undefined;
  let end = 0;

  function visit(node: SyntaxNode, position: Position, depth: number): void {
    if (depth > DEEPEST) return void (syntaxError ??= "it is nested too deeply");
    end = Math.max(end, node.type === "Script" ? 0 : node.end);
    switch (node.type) {
      case "Script":
        syntaxError ??= node.errors?.[0]?.message;
        break;
      case "HereDoc":
        if (!node.closing) syntaxError ??= `the heredoc never ends with ${node.delimiter?.value}`;
        break;
      case "Command": {
        const call = toCall(node, position, lineAt);
        calls.push(call);
        if (node.name) node.prefix.forEach((part) => part.type === "Assignment" && forOneCall.add(part.name));
        if (DECLARERS.has(call.program)) call.args.forEach((arg) => defines.add(arg.value.split("=")[0]));
        break;
      }
      case "Redirected":
        calls.push({ program: "", args: [], redirects: node.redirects.flatMap(toRedirect), ...position });
        break;
      case "Assignment":
        defines.add(node.name);
        break;
      case "For":
      case "Function":
        defines.add(node.name.value);
        break;
      case "SimpleExpansion":
        reads.add(node.text.slice(1));
        break;
      case "ParameterExpansion":
        if (node.operation?.type !== "Default") reads.add(node.parameter);
        break;
    }
    forEachChild(node, (child) => visit(child, positionOf(child, node, position), depth + 1));
  }

  visit(script, TOP, 0);
  return {
    line,
    endLine: lineAt(text.length),
    text,
    prompted: false,
    comment: text.slice(end).match(/#+(.*)/)?.[1].trim() ?? "",
    calls,
    reads: [...reads].filter((name) => /^[A-Za-z_]\w+$|^[A-Za-z]$/.test(name)),
    defines: [...defines],
    ...(forOneCall.size > 0 && { forOneCall: [...forOneCall] }),
    background: script.commands.at(-1)?.background === true,
    ...(syntaxError && { syntaxError }),
  };
}

function positionOf(child: SyntaxNode, parent: SyntaxNode, position: Position): Position {
  switch (parent.type) {
    case "Pipeline": {
      const index = (parent.commands as readonly SyntaxNode[]).indexOf(child);
      const next = parent.commands[index + 1];
      return {
        ...position,
        piped: position.piped || index > 0,
        pipedTo: next ? next.type === "Command" ? wordsOf(next, () => 0)[0]?.value ?? "" : "" : position.pipedTo,
        tested: position.tested || parent.prefixes.some((prefix) => prefix.type === "Negation"),
      };
    }
    case "AndOr": {
      const index = (parent.commands as readonly SyntaxNode[]).indexOf(child);
      if (parent.operators.includes("||", index)) return { ...position, tested: true };
      return index < parent.operators.length ? { ...position, chained: true } : position;
    }
    case "If":
    case "Elif":
    case "While":
      return child === parent.clause ? { ...position, tested: true } : position;
    case "CommandExpansion":
    case "ProcessSubstitution":
      return { ...TOP, tested: position.tested, substituted: true };
    default:
      return position;
  }
}

function wordsOf(node: SimpleCommand, lineAt: (offset: number) => number): readonly Word[] {
  return unwrap((node.name ? [node.name, ...node.args] : []).map((word) => ({
    text: word.text,
    value: word.type === "Word" ? word.value : `${word.name}=${word.value.type === "Word" ? word.value.value : ""}`,
    offset: word.pos,
    line: lineAt(word.pos),
  })));
}

function toCall(node: SimpleCommand, position: Position, lineAt: (offset: number) => number): Call {
  const [name, ...args] = wordsOf(node, lineAt);
  return { program: name?.value ?? "", name, args, redirects: node.redirects.flatMap(toRedirect), ...position };
}

function toRedirect(node: Redirection): Redirect[] {
  if (node.type === "HereDoc") return [{ direction: "heredoc", target: node.body.text }];
  if (node.type === "HereString") return [{ direction: "heredoc", target: node.target?.value ?? "" }];
  if (!node.target || node.operator.endsWith("&")) return [];
  return [{ direction: node.operator.startsWith("<") ? "in" : "out", target: node.target.value }];
}

function lineFinder(text: string, first: number): (offset: number) => number {
  if (!text.includes("\n")) return () => first;
  const breaks = [...text.matchAll(/\n/g)].map((match) => match.index);
  return (offset) => {
    let [low, high] = [0, breaks.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (breaks[middle] < offset) low = middle + 1;
      else high = middle;
    }
    return first + low;
  };
}
