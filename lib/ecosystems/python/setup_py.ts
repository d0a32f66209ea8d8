import { nameOf } from "../../repo/paths.ts";
import { SOURCE_LABEL } from "./pyproject.ts";
import type { ManifestReader } from "../manifest_reader.ts";

/** Read by pattern, since running it would run the repository's code on the host. What it computes stays unknown. */
export const setupPy: ManifestReader = {
  toolchain: "python",
  read(text, folder) {
    const code = text.replace(/^[ \t]*#.*/gm, "");
    // Inside a package, a module of this name is ordinary code.
    if (folder !== "" && !/\b(?:setuptools|distutils|skbuild)\b/.test(code)) return undefined;
    const call = ownArguments(code);
    const argument = (key: string): string | undefined => argumentOf(key, call, code);
    const scripts = /\bscripts\s*=\s*[[(]([^\])]{0,2000})/.exec(code)?.[1] ?? "";
    const links = [...code.matchAll(/["']([\w ]{1,40})["']\s*:\s*["'](https?:[^"'\s]{1,300})["']/g)];
    return {
      name: argument("name"),
      version: argument("version"),
      requires: argument("python_requires"),
      binaries: [...entryPointsOf(code), ...[...scripts.matchAll(/["']([^"']+)["']/g)].map(([, path]) => nameOf(path))],
      urls: [argument("url"), ...links.filter(([, label]) => SOURCE_LABEL.test(label)).map(([, , url]) => url)],
    };
  },
};

const TOKEN = /#.*|"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|"[^"\n]*"|'[^'\n]*'|\w+|[^]/g;

/** The arguments of the last `setup(`, without what is nested in them, such as an extension's own `name=`. */
function ownArguments(code: string): string {
  const call = [...code.matchAll(/\bsetup ?\(/g)].at(-1);
  let own = "";
  let depth = 0;
  for (const [token] of call ? code.slice(call.index).matchAll(TOKEN) : []) {
    if (depth === 1 && !token.startsWith("#")) own += token;
    if ("([{".includes(token)) depth++;
    else if (")]}".includes(token) && --depth === 0) break;
  }
  // `setup(**settings)` has its arguments somewhere above.
  return /^\s*\*\*/.test(own) ? code : own;
}

/** A literal argument, or the literal that its variable was given. */
function argumentOf(key: string, call: string, code: string): string | undefined {
  const literal = `[ur]?["']([^"'\\n]{1,300})["']`;
  const match = new RegExp(`\\b${key}(?:\\s*=|["']\\s*:)\\s*(?:${literal}|(\\w+))\\s*(?:[,)}]|$)`).exec(call);
  if (!match?.[2]) return match?.[1];
  return new RegExp(`^${match[2]}[ \\t]*=[ \\t]*${literal}[ \\t]*(?:#|$)`, "m").exec(code)?.[1];
}

/** Entry points come as a dict of lists or as one INI text. In both, a group runs until the next one is named. */
function entryPointsOf(code: string): string[] {
  const groupOrEntry = /["']([\w.]+)["']\s*:|\[([\w.]+)\]|\b(\w+)\s*=\s*\[|(?<![\w.-])([\w.-]+) *= *[\w.]+ *: *\w/g;
  const names: string[] = [];
  let group = "";
  // An extra, as in `module:main [color]`, looks like a section.
  const plain = code.replace(/(:\w+) ?\[[\w, ]{1,80}\]/g, "$1").replaceAll("\\n", "\n");
  for (const [, key, section, keyword, name] of plain.matchAll(groupOrEntry)) {
    group = key ?? section ?? keyword ?? group;
    if (name && /^(?:console|gui)_scripts$/.test(group)) names.push(name);
  }
  return names;
}
