import { isPlainText } from "../../shell/labels.ts";
import { captures, type Language, packageNames } from "../language.ts";
import { NAMED_PROMPT } from "./session.ts";

export const ruby: Language = {
  name: "ruby",
  labels: ["ruby", "rb", "irb"],
  toolchain: "ruby",
  extension: /\.rb$/,
  claims: (block) => isPlainText(block) && NAMED_PROMPT.test(block.lines[0] ?? ""),
  skip: (code) =>
    /^\s*(?:gem|source) ["']/m.test(code) ? { reason: "fragment", detail: "it is part of a Gemfile" } : undefined,
  // A page requires the gem once, and from then on only names its module.
  imports: (code) => [
    ...captures(code, /(?:^|> )\s*require ["']([^"'\n]+)/gm),
    ...captures(code, /(?<![\w:])([A-Z]\w+)(?:\.|::)/g).map((name) => name.toLowerCase()),
  ],
  ownModules: (repository) => {
    const gems = packageNames(repository, "ruby");
    const files = gems.length > 0
      ? [...repository.files].flatMap((path) => path.match(/^lib\/(\w+)\.rb$/)?.[1] ?? [])
      : [];
    return [
      ...new Set([...gems, ...files].flatMap((name) => [name, name.replace(/[-_]/g, ""), name.replaceAll("-", "/")])),
    ];
  },
  endless: /\bloop do\b|\bwhile true\b/,
};
